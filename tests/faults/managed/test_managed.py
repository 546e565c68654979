"""What managed clusters refuse, and how they log in. One file, so that the tests share one broker."""

import json
import logging
import os
from dataclasses import replace

import pytest
from botocore.auth import SigV4QueryAuth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from kafka.admin import ConfigResource

from consumer.kafka import compression
from consumer.kafka.clients import admin_client
from consumer.kafka.loop import check_cluster
from consumer.kafka.publish import publish
from consumer.kafka.security import msk
from tests.faults.managed.token_server import SECRET, token_server, unsigned_token
from tests.faults.workload import posts
from tests.tools import wait_for
from trlda.errors import UsageError

HOUR = 3_600_000
IMPATIENT = ("bootstrap_timeout_ms=1500",)


def under_policy(rig, policy):
    name = f"{policy}-{rig.name}"
    names = {"application_id": name, "posts_topic": f"{name}-posts", "summaries_topic": f"{name}-summaries"}
    rig.names |= names
    rig.kafka = replace(rig.kafka, **names)
    return rig.kafka


def own_configs(rig, topic):
    described = rig.admin.describe_configs([ConfigResource("topic", topic)])["topic"][topic]
    return {
        key: about["value"]
        for key, about in described.items()
        if about["config_source"] == "DYNAMIC_TOPIC_CONFIG"
    }


def test_a_first_start_settles_for_the_clusters_minimums(rig):
    settings = under_policy(rig, "minimums")
    instance = rig.start().ready()
    rig.send(posts(range(10), "rented"))
    rig.summary("rented")
    assert own_configs(rig, settings.windows_topic) == {
        "cleanup.policy": "compact",
        "min.insync.replicas": "1",
        "delete.retention.ms": "600000",
        "max.compaction.lag.ms": str(6 * HOUR),
        "segment.ms": str(4 * HOUR),
        "segment.bytes": str(50 << 20),
    }
    [warning] = [line for line in instance.log.splitlines() if "deleted post" in line]
    assert f"{settings.windows_topic} can keep the text of a deleted post for about 10 hours" in warning


def test_compaction_is_kept_where_nothing_about_it_can_be_set(rig, caplog):
    settings = under_policy(rig, "serverless")
    with caplog.at_level(logging.WARNING):
        check_cluster(settings)
    assert own_configs(rig, settings.windows_topic) == {"cleanup.policy": "compact"}
    # Compaction with no lag would take revisions from under a subscriber.
    assert own_configs(rig, settings.summaries_topic) == {
        "cleanup.policy": "delete",
        "retention.ms": str(168 * HOUR),
    }
    assert f"{settings.windows_topic} can keep the text of a deleted post with no time limit" in caplog.text
    assert f"{settings.posts_topic} can keep the text of a deleted post for about 14 days" in caplog.text


def test_a_cluster_without_compaction_is_refused(rig):
    settings = under_policy(rig, "uncompacted")
    with pytest.raises(UsageError, match=r"windows is missing.*Not on this plan.*cleanup.policy=compact"):
        check_cluster(settings)
    assert settings.windows_topic not in rig.admin.list_topics()


def test_a_topic_made_beforehand_is_reported_by_its_own_settings(rig, caplog):
    forever = {"num_partitions": 1, "replication_factor": 1, "configs": {"retention.ms": "-1"}}
    rig.admin.create_topics({rig.kafka.posts_topic: forever}, wait_for_metadata=True)
    with caplog.at_level(logging.WARNING, "consumer"):
        check_cluster(rig.kafka)
    [warning] = caplog.messages
    assert f"{rig.kafka.posts_topic} can keep the text of a deleted post with no time limit" in warning


def test_a_broker_before_2_5_is_refused(rig):
    """`api_version` holds the client to the requests that such a broker has."""
    with pytest.raises(UsageError, match=r"older than Kafka 2\.5"):
        check_cluster(replace(rig.kafka, client_option=("api_version=2.4.0",)))
    check_cluster(replace(rig.kafka, client_option=("api_version=2.5.0",)))


@pytest.fixture
def proxy(managed, monkeypatch):
    monkeypatch.setattr(compression, "_learnt", {})
    managed.proxy.passed.clear()
    return managed.proxy


@pytest.mark.parametrize("codec", ["lz4", "gzip", None])
def test_replay_finds_a_codec_and_sends_each_post_once_in_order(managed, rig, proxy, codec):
    proxy.allowed = (None, codec)
    messages = [json.dumps(post).encode() for post in posts(range(8000), "squeezed")]
    publish(replace(rig.kafka, bootstrap_servers=managed.at["PROXY"]), messages)
    assert [record.value for record in rig.read(rig.kafka.posts_topic)] == messages
    assert codec in proxy.passed


def test_a_codec_that_was_asked_for_is_not_replaced(managed, rig, proxy):
    proxy.allowed = (None, "gzip")
    settings = replace(
        rig.kafka, bootstrap_servers=managed.at["PROXY"], client_option=("compression_type=zstd",)
    )
    with pytest.raises(UsageError, match="refuses records with compression_type=zstd"):
        publish(settings, [b"a" * 1000])


def test_the_service_runs_where_only_gzip_is_taken(managed, rig, proxy):
    proxy.allowed = (None, "gzip")
    rig.create_topics().send(posts(range(10), "squeezed"))
    rig.start(bootstrap_servers=managed.at["PROXY"])
    assert rig.summary("squeezed")["window"]["posts"] == 10
    assert "gzip" in proxy.passed


def test_the_service_outlives_its_tokens(managed, rig):
    with token_server(managed.files / "store.pem") as server:
        server.seconds = 4
        instance = rig.start(
            env=os.environ | {"TRLDA_OAUTH_CLIENT_SECRET": SECRET, "no_proxy": "127.0.0.1"},
            bootstrap_servers=managed.at["OAUTH"],
            ssl_cafile=managed.files / "ca.pem",
            oauth_token_url=server.url,
            oauth_client_id="desk",
            oauth_scope="kafka",
            oauth_extension="logicalCluster=lkc-1",
        ).ready()
        issued = len(server.tokens)
        wait_for(lambda: len(server.tokens) >= issued + 3)
        rig.send(posts(range(10), "renewed"))
        rig.summary("renewed")
        assert instance.metric("trlda_reconnects_total") == 0, instance.log
        instance.stop()
    assert not [secret for secret in ("s3cret", *server.tokens) if secret in instance.log]


def test_a_token_file_is_read_at_each_login(managed, rig, save):
    expired = unsigned_token(-60)
    settings = replace(
        rig.kafka,
        bootstrap_servers=managed.at["OAUTH"],
        ssl_cafile=managed.files / "ca.pem",
        oauth_token_file=save("token", expired),
    )
    with pytest.raises(UsageError, match="refused the OAuth token") as refusal:
        admin_client(replace(settings, client_option=IMPATIENT))
    assert expired not in str(refusal.value)
    save("token", unsigned_token(3600) + "\n")
    check_cluster(settings)


@pytest.fixture
def aws(monkeypatch, tmp_path):
    """No source of credentials is left but the variables that a test sets, so botocore asks no host."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    msk._session.cache_clear()
    yield monkeypatch.setenv
    msk._session.cache_clear()


def test_an_iam_login_is_signed_as_botocore_signs_it(managed, rig, aws):
    settings = replace(
        rig.kafka,
        bootstrap_servers=managed.at["IAM"],
        ssl_cafile=managed.files / "ca.pem",
        sasl_mechanism="AWS_MSK_IAM",
    )
    with pytest.raises(UsageError, match="found no AWS credentials"):
        admin_client(settings)
    keys = ("SYNTHETIC", "synthetic/s3cret", "session+token=")
    for name, value in zip(("ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "SESSION_TOKEN"), keys, strict=True):
        aws(f"AWS_{name}", value)
    with pytest.raises(UsageError, match="Set AWS_REGION"):
        admin_client(settings)
    aws("AWS_REGION", "eu-west-1")
    with admin_client(settings) as admin:
        admin.list_topics()

    sent = json.loads((managed.files / "iam.json").read_text())
    request = AWSRequest("GET", "https://127.0.0.1/", params={"Action": "kafka-cluster:Connect"})
    request.context["timestamp"] = sent["x-amz-date"]
    signer = SigV4QueryAuth(Credentials(*keys), "kafka-cluster", "eu-west-1", expires=900)
    signer._modify_request_before_signing(request)
    signed = signer.string_to_sign(request, signer.canonical_request(request))
    assert sent["x-amz-signature"] == signer.signature(signed, request)


@pytest.mark.parametrize(
    ("host", "region"),
    [
        ("b-1.desk.abc123.c2.kafka.us-east-2.amazonaws.com", "us-east-2"),
        ("boot-abc123.c1.kafka-serverless.ap-south-1.amazonaws.com", "ap-south-1"),
        ("b-1.desk.abc123.c2.kafka.cn-north-1.amazonaws.com.cn", "cn-north-1"),
        ("kafka.example.org", "eu-west-1"),
    ],
)
def test_the_brokers_name_gives_the_region(aws, host, region):
    """This only signs, and connects to nothing."""
    for name, value in {"ACCESS_KEY_ID": "A", "SECRET_ACCESS_KEY": "b", "REGION": "eu-west-1"}.items():
        aws(f"AWS_{name}", value)
    assert msk._signer(host).region == region
