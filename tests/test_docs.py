"""The manual agrees with the code."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from consumer.cli.app import build_app
from consumer.kafka.local_broker.broker import free_port
from tests import reference
from tests.tools import require, wait_for

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BIN = Path(sys.executable).parent


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


def arguments(line):
    program, *rest = shlex.split(line.removeprefix("$ "), comments=True)
    return [BIN / program, *rest]


def test_the_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run python -m tests.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", page.read_text("utf-8"))
    ):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_command_in_the_manual_parses():
    indented = [
        line for page in PAGES for line in re.findall(r"^    (.*)", page.read_text("utf-8"), re.MULTILINE)
    ]
    fenced = [block for page in PAGES for block in blocks(page, "(?:sh|console)")]
    text = "\n".join(indented + fenced).replace("\\\n", " ")
    commands = re.findall(r"^(?:\$ |.* \| )?trlda (\w+.*?)(?: +[|>&].*)?$", text, re.MULTILINE)
    commands = [command for command in commands if "--config" not in command]
    assert len(commands) > 10
    for command in commands:
        build_app().parse_args(shlex.split(command, comments=True))


def test_every_metric_in_the_manual_exists():
    known = set(re.findall(r"`(trlda_\w+)`", reference.page()))
    for page in PAGES:
        named = re.findall(r"\btrlda_\w+", page.read_text("utf-8"))
        assert {re.sub("_(bucket|sum|count)$", "", name) for name in named} <= known, page.name


@pytest.mark.parametrize("page", ["README.md", "docs/method.md"])
def test_the_python_examples_hold(page):
    (example,) = blocks(page, "python")
    exec(example, {})


def test_the_readme_shows_real_output():
    (example,) = blocks("README.md", "console")
    command, shown = example.split("\n", 1)
    printed = subprocess.check_output(
        arguments(command), cwd=ROOT, env=os.environ | {"COLUMNS": "100"}, text=True
    )
    assert printed.startswith(shown)


def test_the_readme_on_kafka(tmp_path):
    """Word for word, but on free ports."""
    require("java", "mvn")
    broker, run, replay, tail, dashboard = blocks("README.md", "sh")[1].splitlines()
    kafka, page = free_port(), free_port()
    env = os.environ | {"TRLDA_BOOTSTRAP_SERVERS": f"127.0.0.1:{kafka}", "TRLDA_METRICS_PORT": "0"}
    with ExitStack() as terminals:

        def terminal(line, **variables):
            screen = tmp_path / line.split()[1]
            output = terminals.enter_context(screen.open("wb"))
            process = subprocess.Popen(
                arguments(line), cwd=ROOT, env=env | variables, stdout=output, stderr=output
            )
            terminals.enter_context(process)
            terminals.callback(process.terminate)
            return lambda words: wait_for(lambda: words in screen.read_text("utf-8", "replace"), 300, words)

        terminal(broker, TRLDA_PORT=str(kafka))(f"127.0.0.1:{kafka}")
        terminal(run)("Ready")
        terminal(replay)("Sent 431 posts")
        terminal(tail)("#OrrendaleFlood")
        terminal(dashboard, TRLDA_PORT=str(page))(f"http://127.0.0.1:{page}/")
