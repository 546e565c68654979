"""What can be checked without a Docker engine or a cluster."""

import json
import re
import subprocess

import kubernetes_validate
import pytest

from consumer.cli.app import build_app
from tests.deploy.files import DEPLOY, documents, rules
from tests.faults.rig import ROOT
from tests.tools import require

MANIFESTS = [
    manifest
    for name in documents("kubernetes/kustomization.yaml")[0]["resources"]
    for manifest in documents(f"kubernetes/{name}")
]
DEPLOYMENTS = [manifest for manifest in MANIFESTS if manifest["kind"] == "Deployment"]


def run(*command):
    require(command[0])
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_trlda_takes(arguments, variables):
    app = build_app()
    app.parse_args(arguments)
    flags = {name for each in app[arguments[0]].assemble_argument_collection() for name in each.names}
    assert {"--" + name.removeprefix("TRLDA_").lower().replace("_", "-") for name in variables} <= flags


@pytest.fixture(scope="module")
def services():
    return json.loads(run("docker-compose", "-f", DEPLOY / "compose.yaml", "config", "--format", "json"))[
        "services"
    ]


def test_promtool_accepts_the_configuration_and_its_rules():
    assert f"{len(rules())} rules found" in run(
        "promtool", "check", "config", DEPLOY / "prometheus/prometheus.yml"
    )


def test_every_alert_passes_its_unit_tests():
    tests = DEPLOY / "prometheus/rules.test.yml"
    assert set(re.findall(r'alertname="(\w+)"', tests.read_text())) == {rule["alert"] for rule in rules()}
    run("promtool", "test", "rules", tests)


def test_every_alert_links_to_its_entry_in_the_runbook():
    entries = re.findall(r"^## (Trlda\w+)$", (ROOT / "docs/runbook.md").read_text("utf-8"), re.MULTILINE)
    links = {rule["alert"]: rule["annotations"]["runbook"] for rule in rules()}
    assert links == {entry: f"docs/runbook.md#{entry.lower()}" for entry in entries}


def test_compose_publishes_on_loopback_only(services):
    assert {port.get("host_ip") for each in services.values() for port in each.get("ports", ())} == {
        "127.0.0.1"
    }


def test_compose_mounts_files_that_exist(services):
    mounts = [
        mount for each in services.values() for mount in each.get("volumes", ()) if mount["type"] == "bind"
    ]
    assert mounts
    assert [mount["source"] for mount in mounts if not (DEPLOY / mount["source"]).exists()] == []


@pytest.mark.parametrize("name", ["trlda", "dashboard"])
def test_compose_gives_trlda_settings_that_it_has(services, name):
    assert_trlda_takes(services[name]["command"], services[name]["environment"])


def test_the_image_gives_trlda_settings_that_it_has():
    image = (DEPLOY / "Dockerfile").read_text()
    arguments = json.loads(re.search(r"^CMD (.+)", image, re.MULTILINE)[1])
    assert_trlda_takes(arguments, re.findall(r"TRLDA_\w+", image))


@pytest.mark.parametrize("manifest", MANIFESTS, ids=lambda each: f"{each['kind']}/{each['metadata']['name']}")
def test_a_manifest_fits_the_kubernetes_schema(manifest):
    kubernetes_validate.validate(manifest, "1.33", strict=True)
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(manifest | {"spec": manifest["spec"] | {"typo": 1}}, "1.33", strict=True)


@pytest.mark.parametrize("deployment", DEPLOYMENTS, ids=lambda each: each["metadata"]["name"])
def test_a_deployment_gives_trlda_settings_that_it_has(deployment):
    (container,) = deployment["spec"]["template"]["spec"]["containers"]
    variables = re.findall(r"TRLDA_\w+", (DEPLOY / "kubernetes/kustomization.yaml").read_text())
    # The pods share one map, and the live page passes over what is only the service's.
    ignored = {"TRLDA_WORKERS", "TRLDA_MEMORY_MB"} if container["args"][0] == "dashboard" else set()
    assert_trlda_takes(container["args"], set(variables) - ignored)


def test_the_config_map_decides_the_workers_and_memory():
    """A flag would win over it."""
    (config_map,) = documents("kubernetes/kustomization.yaml")[0]["configMapGenerator"]
    (container,) = DEPLOYMENTS[0]["spec"]["template"]["spec"]["containers"]
    shipped = dict(literal.split("=") for literal in config_map["literals"])
    assert (shipped["TRLDA_WORKERS"], shipped["TRLDA_MEMORY_MB"]) == ("1", "1024")
    assert container["args"] == ["run"]
    assert "env" not in container


def test_kube_prometheus_stack_selects_the_pod_monitor():
    """By default its Prometheus takes only monitors whose `release` label is the name of its Helm release."""
    (monitor,) = documents("kubernetes/monitoring.yaml")
    assert monitor["metadata"]["labels"]["release"] == "kube-prometheus-stack"


def test_an_empty_query_does_not_scale_down():
    """KEDA reads an empty result as zero unless told otherwise, and a `fallback` would set a number too."""
    (scaler,) = documents("kubernetes/autoscaling.yaml")
    assert {trigger["metadata"].get("ignoreNullValues") for trigger in scaler["spec"]["triggers"]} == {
        "false"
    }
    assert "fallback" not in scaler["spec"]
