import subprocess
import threading
from pathlib import Path

import pytest

from consumer.kafka.local_broker.broker import Broker, free_port
from consumer.kafka.local_broker.jars import find_jars
from tests.conftest import QUICK_BROKER
from tests.faults.certificates import make_certificates
from tests.faults.managed.codec_proxy import CodecProxy
from tests.faults.rig import QUICK, Rig
from tests.tools import require


@pytest.fixture(scope="session")
def managed(tmp_path_factory):
    """A real broker with a topic policy, and listeners for OAuth, for IAM and behind a `CodecProxy`."""
    require("javac", "mvn", "openssl")
    folder = tmp_path_factory.mktemp("managed")
    make_certificates(folder)
    sources = Path(__file__).parent.glob("*.java")
    subprocess.run(
        ["javac", "-proc:none", "-cp", f"{find_jars()}/*", "-d", folder / "classes", *sources], check=True
    )
    with CodecProxy() as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        port, proxy.broker_port = free_port(), free_port()
        at = {name: f"127.0.0.1:{free_port()}" for name in ("OAUTH", "IAM")}
        listeners = [f"{name}://{address}" for name, address in at.items()]
        at["PROXY"] = f"127.0.0.1:{proxy.server_address[1]}"
        properties = QUICK_BROKER | {
            "create.topic.policy.class.name": "VendorPolicy",
            "advertised.listeners": ",".join(
                [f"PLAINTEXT://127.0.0.1:{port}", *listeners, f"PROXY://{at['PROXY']}"]
            ),
            "listener.security.protocol.map": (
                "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,PROXY:PLAINTEXT,OAUTH:SASL_SSL,IAM:SASL_SSL"
            ),
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": folder / "store.pem",
            "listener.name.oauth.sasl.enabled.mechanisms": "OAUTHBEARER",
            # Kafka's own validator of unsigned tokens. It checks their expiry and scope.
            "listener.name.oauth.oauthbearer.sasl.jaas.config": (
                "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required "
                'unsecuredLoginStringClaim_sub="broker" unsecuredValidatorRequiredScope="kafka";'
            ),
            "listener.name.oauth.oauthbearer.connections.max.reauth.ms": 3_600_000,
            "listener.name.iam.sasl.enabled.mechanisms": "AWS_MSK_IAM",
            "listener.name.iam.aws_msk_iam.sasl.jaas.config": f'IamLogin required saved="{folder}/iam.json";',
        }
        listeners.append(f"PROXY://127.0.0.1:{proxy.broker_port}")
        with Broker(
            folder / "broker", port, properties=properties, listeners=listeners, plugins=folder / "classes"
        ) as broker:
            broker.at, broker.files, broker.proxy = at, folder, proxy
            yield broker
        proxy.shutdown()


@pytest.fixture
def rig(managed, tmp_path):
    with Rig(managed.address, tmp_path, **QUICK) as made:
        yield made
