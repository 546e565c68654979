from hypothesis import given
from hypothesis import strategies as st

from consumer.kafka.topic_configs import deleted_text_ms, in_words, negotiate, too_low, wanted_configs
from consumer.settings import KafkaSettings

WANTED = wanted_configs(KafkaSettings())
KEYS = sorted({key for configs in WANTED.values() for key in configs} - {"cleanup.policy"})


@given(st.sampled_from(sorted(WANTED)), st.sets(st.sampled_from(KEYS)))
def test_only_what_is_forbidden_is_given_up(topic, forbidden):
    expected = {key: value for key, value in WANTED[topic].items() if key not in forbidden}
    if topic == "summaries" and "min.compaction.lag.ms" in forbidden:
        expected.pop("max.compaction.lag.ms", None)
        expected["cleanup.policy"] = "delete"
    assert negotiate(WANTED[topic], forbidden.isdisjoint) == expected


def test_a_cluster_may_insist_on_one_setting_and_forbid_another():
    agreed = negotiate(
        WANTED["posts"], lambda configs: "retention.ms" in configs and "segment.ms" not in configs
    )
    assert list(agreed) == ["cleanup.policy", "retention.ms"]


def test_retention_settles_for_less():
    agreed = negotiate(WANTED["posts"], lambda configs: configs.get("retention.ms", 0) <= 86_400_000)
    assert agreed["retention.ms"] == 86_400_000


def test_a_clusters_own_value_must_reach_ours():
    wanted = WANTED["trlda-windows"] | {"min.insync.replicas": 2}
    effective = {"min.insync.replicas": "1", "delete.retention.ms": "86400000", "segment.ms": "1"}
    assert too_low(wanted, effective) == {"min.insync.replicas": "1"}


def test_our_own_settings_give_the_documented_times():
    times = [in_words(deleted_text_ms(WANTED[topic])) for topic in ("posts", "trlda-windows", "summaries")]
    assert times == ["8 days", "11 minutes", "3 days"]
