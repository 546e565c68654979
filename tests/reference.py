"""Writes docs/reference.md from the code: python -m tests.reference"""

import json
import re
from pathlib import Path

from prometheus_client import CollectorRegistry

from consumer.cli.app import COMMANDS, build_app
from consumer.kafka.dead_letters import DeadLetter
from consumer.monitoring.metrics import Metrics
from consumer.records import SummaryRecord
from consumer.schemas import schema
from trlda import Post
from trlda.formats.events import AccountRemoval, Retraction

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
_OPENING = """\
# Reference

Generated from the code by `python -m tests.reference`; a test keeps it current.

Each option is a flag (`--window-posts 500`), a variable (`TRLDA_WINDOW_POSTS=500`) and a top-level key of
the TOML file named by `--config` or `TRLDA_CONFIG` (`window-posts = 500`). A flag beats a variable, which
beats the file. One file serves every command. In a variable, commas separate the items of a list.
A variable that is close to one of the command's settings, but is none, gets a warning.
Results go to standard output, and logs and progress to standard error.
"""


def table(head, rows):
    cells = ([" ".join(str(cell).split()).replace("|", "\\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *cells])


def options():
    app, own, shared = build_app(), {}, {}
    for command in COMMANDS:
        own[command] = []
        for argument in app[command].assemble_argument_collection(parse_docstring=True):
            if argument.children or not argument.show:
                continue
            default = argument.field_info.default
            is_plain = isinstance(default, str | int | float) and not isinstance(default, bool)
            name, positional = argument.name, argument.name.lstrip("-").upper()
            if argument.is_positional_only() or argument.is_var_positional():
                name = positional
            elif argument.index is not None:
                name = f"{positional}` or `{name}"
            choices = "".join(f" `{choice}`" for choice in argument.get_choices() or ())
            meaning = (argument.parameter.help or "") + (f" One of:{choices}." if choices else "")
            row = (f"`{name}`", f"`{default}`" if is_plain else "", meaning)
            if argument.keys:
                group = argument.parameter.group[0].name if argument.parameter.group else "Background"
                shared.setdefault(group, {"commands": {}, "rows": {}})
                shared[group]["commands"][command] = None
                shared[group]["rows"][name] = row
            else:
                own[command].append(row)
    head = ("Option", "Default", "Meaning")
    yield "## Commands"
    for command, rows in own.items():
        yield f"### `trlda {command}`\n\n{COMMANDS[command]}"
        if rows:
            yield table(head, rows)
    yield "## Settings"
    for group, found in shared.items():
        yield f"### {group}\n\nFor {', '.join(f'`{command}`' for command in found['commands'])}."
        yield table(head, found["rows"].values())


def records():
    yield "## Records"
    yield "JSON Schemas are in [schemas/](schemas/). Readers should ignore fields that they do not know."
    for name, definition in schema("", Post, Retraction, AccountRemoval, SummaryRecord, DeadLetter)[
        "$defs"
    ].items():
        yield f"### {name}\n\n{definition.get('description', '')}"
        fields = definition["properties"].items()
        yield table(
            ("Field", "Type", "Meaning"),
            ((f"`{key}`", _kind(each), each["description"]) for key, each in fields),
        )


def _kind(field):
    if "anyOf" in field:
        return " or ".join(map(_kind, field["anyOf"]))
    if "enum" in field:
        return ", ".join(f"`{json.dumps(value)}`" for value in field["enum"])
    if "$ref" in field:
        name = re.sub(".*/", "", field["$ref"])
        return f"[{name}](#{name.lower()})"
    return f"list of {_kind(field['items'])}" if field.get("items") else field["type"]


def metrics():
    registry = CollectorRegistry()
    Metrics(registry).lag.labels("…")
    rows = []
    for family in registry.collect():
        labels = {}
        for sample in family.samples:
            for label, value in sample.labels.items():
                labels.setdefault(label, {})[value] = None
        labels.pop("le", None)
        name = family.name + ("_total" if family.type == "counter" else "")
        rows.append(
            (
                f"`{name}`",
                family.type,
                "".join(f"`{key}`: {', '.join(values)}" for key, values in labels.items()),
                family.documentation,
            )
        )
    yield "## Metrics"
    yield (
        "`/metrics` has these and Prometheus' usual `process_*`. `/healthz` fails when the main loop has not "
        "turned for two minutes. `/readyz` also fails, and says why, while the instance starts, joins its "
        "group, restores windows or waits for Kafka."
    )
    yield table(("Name", "Type", "Label", "Meaning"), rows)


def page():
    return "\n\n".join([_OPENING.strip(), *options(), *records(), *metrics()]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
