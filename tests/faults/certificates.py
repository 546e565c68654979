"""Certificates for a broker on loopback and for a client."""

import subprocess

PASSWORD = "synthetic-s3cret"


def make_certificates(folder):
    def openssl(line):
        subprocess.run(["openssl", *line.split()], cwd=folder, check=True, capture_output=True)

    new = "req -x509 -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    signed = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE"
    for authority in ("ca", "other"):
        usage = "-addext keyUsage=keyCertSign"
        openssl(f"{new} -nodes -subj /CN={authority} {usage} -keyout {authority}.key -out {authority}.pem")
    address = "-addext subjectAltName=IP:127.0.0.1"
    openssl(f"{new} -nodes -subj /CN=broker {signed} {address} -keyout broker.key -out broker.pem")
    openssl(f"{new} -passout pass:{PASSWORD} -subj /CN=client {signed} -keyout client.key -out client.pem")
    (folder / "store.pem").write_text(
        (folder / "broker.key").read_text() + (folder / "broker.pem").read_text()
    )
    (folder / "password").write_text(PASSWORD + "\r\n")
