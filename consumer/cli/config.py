"""Runs a subcommand with its settings layered, and turns mistakes into one line."""

import argparse
import difflib
import os
import re
import sys
import tomllib
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from cyclopts import App, CycloptsError, config

from consumer.monitoring.logs import set_up_logs
from trlda.errors import UsageError

_PREFIX = "TRLDA_"
_KUBERNETES = re.compile(r"_(?:SERVICE_HOST|SERVICE_PORT|PORT_\d+_)")
"""The variables that a pod gets for each Service, such as one named trlda."""


def dispatch(app: App, commands: Collection[str], arguments: Sequence[str]) -> None:
    set_up_logs()
    try:
        _run(app, commands, arguments)
    except BrokenPipeError:
        # The reader, such as `head`, closed the pipe. Python must not try to flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CycloptsError, argparse.ArgumentError) as error:
        _fail(error, 2)
    except (UsageError, OSError) as error:
        _fail(error, 1)


def _run(app: App, commands: Collection[str], arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--config", type=Path, default=os.environ.get("TRLDA_CONFIG") or None)
    found, rest = parser.parse_known_args(arguments)
    if rest and rest[0] in commands:
        _report_mistyped_variables(app, rest[0], commands)
    layers: list[Any] = [config.Env(_PREFIX, command=False, show=False)]
    if found.config:
        values = _read_config(found.config, _setting_names(app, commands))
        layers.append(
            config.Dict(values, source=str(found.config), use_commands_as_keys=False, allow_unknown=True)
        )
    app.config = layers
    app(rest)


def _setting_names(app: App, commands: Iterable[str]) -> set[str]:
    """This imports those commands."""
    return {
        name.removeprefix("--")
        for command in commands
        for argument in app[command].assemble_argument_collection()
        for name in argument.names
    }


def _report_mistyped_variables(app: App, command: str, commands: Collection[str]) -> None:
    """The other commands are imported only to rule out that a near miss is one of their settings."""
    keys = {
        variable: variable.removeprefix(_PREFIX).lower().replace("_", "-")
        for variable in sorted(os.environ)
        if variable.startswith(_PREFIX) and not _KUBERNETES.search(variable)
    }
    own = _setting_names(app, [command]) | {"config"} if keys else set()
    for variable, key in keys.items():
        near = difflib.get_close_matches(key, own, 1, 0.8)
        if near and key not in own and key not in _setting_names(app, commands):
            meant = _PREFIX + near[0].upper().replace("-", "_")
            _say(f"{variable} is not a setting, and is ignored. Did you mean {meant}?")


def _read_config(path: Path, known: set[str]) -> dict[str, Any]:
    """One file serves every command, so a key is wrong only when none of them has it."""
    try:
        written = tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise UsageError(f"{path} is not TOML in UTF-8: {error}") from None
    values = {key.replace("_", "-"): value for key, value in written.items()}
    for key, value in values.items():
        if isinstance(value, dict):
            raise UsageError(f"{path} has the table [{key}]; put every key at the top level.")
        if key not in known:
            near = "".join(f" Did you mean {name}?" for name in difflib.get_close_matches(key, known, 1))
            raise UsageError(f"{path} sets {key}, which is not a setting.{near}")
    return values


def _fail(error: BaseException, status: int) -> None:
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    else:
        message = " ".join(str(error).split())
    _say(message)
    sys.exit(status)


def _say(message: str) -> None:
    print("trlda: " + "".join(each if each.isprintable() else "?" for each in message), file=sys.stderr)
