"""The `trlda` command. It imports nothing slow until Ctrl-C can be caught."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cyclopts import App

COMMANDS = {
    "demo": "Stream the bundled sample through the pipeline.",
    "run": "Run the service, on Kafka or on a file.",
    "replay": "Send saved dumps to the posts topic.",
    "tail": "Follow the summaries topic.",
    "dashboard": "Serve the live page.",
    "summarize": "Summarize the largest hashtags of saved dumps.",
    "claims": "List every claim of a topic, with its support.",
    "convert": "Print the posts of saved dumps as post records.",
    "broker": "Run a single-node Kafka on loopback.",
    "evaluate": "Score summaries against facts and references.",
    "index": "Index Wikipedia dumps.",
    "contextualize": "Give Wikipedia background for a post.",
    "compress": "Fuse similar sentences into one.",
}
_LAYERS = (
    "Each option is also a variable, such as `TRLDA_WINDOW_POSTS`, and a key of the TOML file given by "
    "`--config FILE`, such as `window-posts`. A flag beats a variable, which beats the file."
)


def build_app() -> "App":
    from cyclopts import App, Parameter

    app = App(
        name="trlda",
        help="Live summaries of microblog hashtags.",
        help_epilogue=_LAYERS,
        default_parameter=Parameter(negative_iterable=(), negative_none=(), env_var_split=_split_variable),
        exit_on_error=False,
        print_error=False,
    )
    for name, job in COMMANDS.items():
        app.command(f"consumer.cli.commands.{name}:{name}", name=name, help=job)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        from consumer.cli.config import dispatch

        dispatch(build_app(), COMMANDS, sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        sys.exit(130)


def _split_variable(kind: Any, value: str, **_: object) -> list[str]:
    """Lists go by commas, since a hashtag or a muted phrase may hold a space."""
    is_list = getattr(kind, "__origin__", None) in (tuple, list)
    return [item.strip() for item in value.split(",") if item.strip()] if is_list else [value]
