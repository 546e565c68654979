"""Secured clusters, and topics made beforehand."""

import json
import os
import socket
from dataclasses import replace

import pytest
from kafka.admin import (
    ACL,
    ACLOperation,
    ACLPermissionType,
    ACLResourcePatternType,
    ConfigResource,
    ResourcePattern,
    ResourceType,
    ScramMechanism,
    UserScramCredentialUpsertion,
)

from consumer.kafka.clients import admin_client
from consumer.kafka.local_broker.broker import Broker, free_port
from consumer.kafka.loop import check_cluster
from tests.conftest import QUICK_BROKER
from tests.faults.certificates import PASSWORD, make_certificates
from tests.faults.rig import QUICK, Rig
from tests.faults.workload import posts
from tests.tools import require, wait_for
from trlda.errors import UsageError


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    require("java", "mvn", "openssl")
    folder = tmp_path_factory.mktemp("secured")
    make_certificates(folder)
    ports = {name: free_port() for name in ("TLS", "MUTUAL", "LOGIN")}
    security = "org.apache.kafka.common.security"
    protocols = "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,TLS:SSL,MUTUAL:SSL,LOGIN:SASL_SSL"
    plain = f'{security}.plain.PlainLoginModule required user_desk="{PASSWORD}";'
    properties = QUICK_BROKER | {
        "listener.security.protocol.map": protocols,
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": folder / "store.pem",
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": folder / "ca.pem",
        "listener.name.mutual.ssl.client.auth": "required",
        "listener.name.login.sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
        "listener.name.login.plain.sasl.jaas.config": plain,
        "listener.name.login.scram-sha-256.sasl.jaas.config": f"{security}.scram.ScramLoginModule required;",
        "listener.name.login.scram-sha-512.sasl.jaas.config": f"{security}.scram.ScramLoginModule required;",
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS;User:CN=client",
    }
    listeners = [f"{name}://127.0.0.1:{port}" for name, port in ports.items()]
    with Broker(folder / "broker", properties=properties, listeners=listeners) as broker:
        with Rig(broker.address, folder) as rig:
            mechanisms = (ScramMechanism.SCRAM_SHA_256, ScramMechanism.SCRAM_SHA_512)
            for mechanism in mechanisms:
                rig.admin.alter_user_scram_credentials(
                    [UserScramCredentialUpsertion("desk", mechanism, PASSWORD)]
                )
        broker.at = {name: f"127.0.0.1:{port}" for name, port in ports.items()}
        broker.files = folder
        yield broker


@pytest.fixture
def guarded(secured, tmp_path):
    with Rig(secured.address, tmp_path, **QUICK) as rig:
        yield rig


def grant_documented_acls(rig):
    """Those of docs/clusters.md, and no more."""
    grants = [
        (ResourceType.TOPIC, rig.kafka.posts_topic, "READ"),
        (ResourceType.TOPIC, rig.kafka.by_hashtag_topic, "READ WRITE DESCRIBE_CONFIGS"),
        (ResourceType.TOPIC, rig.kafka.windows_topic, "READ WRITE DESCRIBE_CONFIGS"),
        (ResourceType.TOPIC, rig.kafka.routing_topic, "READ WRITE DESCRIBE_CONFIGS"),
        (ResourceType.TOPIC, rig.kafka.dead_letters_topic, "WRITE DESCRIBE_CONFIGS"),
        (ResourceType.TOPIC, rig.kafka.summaries_topic, "WRITE DESCRIBE_CONFIGS"),
        (ResourceType.GROUP, rig.name, "READ"),
        (ResourceType.TRANSACTIONAL_ID, f"{rig.name}-", "WRITE"),
    ]
    acls = [
        ACL(
            "User:desk",
            "*",
            ACLOperation[operation],
            ACLPermissionType.ALLOW,
            ResourcePattern(kind, name, pattern),
        )
        for kind, name, operations in grants
        for pattern in [ACLResourcePatternType["PREFIXED" if name.endswith("-") else "LITERAL"]]
        for operation in operations.split()
    ]
    assert not rig.admin.create_acls(acls)["failed"]


def login(secured, rig, **changes):
    settings = {"ssl_cafile": secured.files / "ca.pem", "sasl_username": "desk", "sasl_password": PASSWORD}
    return replace(rig.kafka, bootstrap_servers=secured.at["LOGIN"], **settings | changes)


def test_scram_with_the_least_rights_on_topics_made_beforehand(secured, guarded):
    grant_documented_acls(guarded.create_topics())
    instance = guarded.start(
        env=os.environ | {"TRLDA_SASL_PASSWORD": PASSWORD},
        bootstrap_servers=secured.at["LOGIN"],
        ssl_cafile=secured.files / "ca.pem",
        sasl_username="desk",
        sasl_mechanism="SCRAM-SHA-512",
        log_format="json",
    ).ready()
    guarded.send([b"{broken", *posts(range(10), "secured")])
    guarded.summary("secured")
    instance.stop()
    assert {json.loads(line)["level"] for line in instance.log.splitlines()} == {"info"}
    assert PASSWORD not in instance.log


def test_mutual_tls_with_an_encrypted_key(secured, guarded):
    guarded.start(
        bootstrap_servers=secured.at["MUTUAL"],
        ssl_cafile=secured.files / "ca.pem",
        ssl_certfile=secured.files / "client.pem",
        ssl_keyfile=secured.files / "client.key",
        ssl_password_file=secured.files / "password",
    ).ready()
    guarded.send(posts(range(10), "mutual"))
    assert guarded.summary("mutual")["window"]["posts"] == 10


@pytest.mark.parametrize("mechanism", ["PLAIN", "SCRAM-SHA-256"])
def test_logins(secured, guarded, mechanism):
    from_file = {"sasl_password": None, "sasl_password_file": secured.files / "password"}
    with admin_client(login(secured, guarded, sasl_mechanism=mechanism, **from_file)) as admin:
        assert admin.list_topics() is not None
    wrong = login(secured, guarded, sasl_mechanism=mechanism, sasl_password="wrong-s3cret")
    wrong = replace(wrong, client_option=("bootstrap_timeout_ms=3000",))
    with pytest.raises(UsageError, match="refused the login of 'desk'") as refusal:
        check_cluster(wrong)
    assert "s3cret" not in f"{refusal.value} {wrong}"


def test_certificates_are_verified(secured, guarded):
    tls = replace(guarded.kafka, bootstrap_servers=secured.at["TLS"], ssl_cafile=secured.files / "ca.pem")
    check_cluster(tls)
    for untrusted in (
        {"ssl_cafile": None, "security_protocol": "SSL"},
        {"ssl_cafile": secured.files / "other.pem"},
        {"bootstrap_servers": secured.at["TLS"].replace("127.0.0.1", "localhost")},
        {"bootstrap_servers": secured.at["MUTUAL"]},
    ):
        with pytest.raises(UsageError, match="certificate"):
            check_cluster(replace(tls, client_option=("bootstrap_timeout_ms=700",), **untrusted))


def test_a_frozen_broker_does_not_hold_up_tls(secured, guarded):
    """A port that nobody accepts on looks the same from outside."""
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        servers = [f"127.0.0.1:{frozen.getsockname()[1]}"] * 3 + [secured.at["TLS"]]
        tls = replace(guarded.kafka, bootstrap_servers=",".join(servers), ssl_cafile=secured.files / "ca.pem")
        for _ in range(3):
            check_cluster(tls)


def test_missing_rights_are_named(secured, guarded):
    with pytest.raises(UsageError, match=r"denies access to topic \S+ docs/clusters.md"):
        check_cluster(login(secured, guarded))
    grant_documented_acls(guarded)
    with pytest.raises(UsageError, match=r"is missing.*Create it with 3 partitions and cleanup.policy"):
        wait_for(lambda: check_cluster(login(secured, guarded)), 5)


def test_wrong_topics_are_refused_with_the_remedy(rig):
    windows = rig.kafka.windows_topic

    def refusal():
        try:
            check_cluster(rig.kafka)
        except UsageError as error:
            return str(error)
        return ""

    rig.start().ready()
    rig.send(posts(range(10), "moved"))
    rig.summary("moved")
    rig.instances[0].stop()
    rig.admin.alter_configs([ConfigResource("topic", windows, {"cleanup.policy": "delete"})])
    wait_for(lambda: "Set cleanup.policy=compact" in refusal())
    rig.admin.alter_configs([ConfigResource("topic", windows, {"cleanup.policy": "compact"})])
    rig.admin.create_partitions({windows: 4})
    wait_for(lambda: "must agree" in refusal())
    rig.admin.create_partitions({rig.kafka.by_hashtag_topic: 4})
    wait_for(lambda: not refusal())
    grown = rig.start()
    assert grown.process.wait(60) == 1
    assert "grew from 3 to 4 partitions" in grown.log
