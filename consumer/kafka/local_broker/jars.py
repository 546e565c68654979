"""Fetches Apache Kafka's own jars with Maven, once, into the user's cache."""

import logging
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from trlda.errors import UsageError

log = logging.getLogger(__name__)

KAFKA_VERSION = "4.4.0"
_OLDEST_JAVA = 17
# Kafka's POM leaves the logging backend to its user.
_ARTIFACTS = (
    ("org.apache.kafka", "kafka_2.13", KAFKA_VERSION),
    ("org.apache.logging.log4j", "log4j-core", "2.26.1"),
    ("org.apache.logging.log4j", "log4j-slf4j-impl", "2.26.1"),
)
_INSTALL = (
    "On Debian or Ubuntu: `apt install default-jre-headless maven`. On macOS: `brew install openjdk maven`."
)


def find_java() -> str:
    java = shutil.which("java")
    banner = subprocess.run([java, "-version"], capture_output=True, text=True).stderr if java else ""
    version = re.search(r'version "(\d+)', banner)
    if not java or not version or int(version[1]) < _OLDEST_JAVA:
        raise UsageError(f"A local broker needs Java {_OLDEST_JAVA} or later. {_INSTALL}")
    return java


def find_jars() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "trlda"
    jars = cache / f"kafka-{KAFKA_VERSION}"
    if jars.is_dir():
        return jars
    maven = shutil.which("mvn")
    if not maven:
        raise UsageError(f"A local broker needs Maven, to fetch Kafka once. {_INSTALL}")
    log.info("Fetching Apache Kafka %s with Maven, once, into %s.", KAFKA_VERSION, jars)
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        Path(scratch, "pom.xml").write_text(_pom())
        goal = ["dependency:copy-dependencies", "-DoutputDirectory=jars", "-DincludeScope=runtime"]
        done = subprocess.run([maven, "-q", "-B", *goal], cwd=scratch, capture_output=True, text=True)
        if done.returncode:
            cause = next((line for line in done.stdout.splitlines() if "ERROR" in line), done.stderr.strip())
            raise UsageError(
                f"Maven could not fetch Kafka. Check the network and ~/.m2/settings.xml. {cause[:400]}"
            )
        try:
            Path(scratch, "jars").rename(jars)
        except OSError:
            if not jars.is_dir():  # Otherwise another process was quicker.
                raise
    return jars


def _pom() -> str:
    dependencies = "".join(
        f"<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version></dependency>"
        for group, name, version in _ARTIFACTS
    )
    return (
        "<project><modelVersion>4.0.0</modelVersion><groupId>trlda</groupId><artifactId>broker</artifactId>"
        f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
    )
