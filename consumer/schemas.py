"""JSON Schemas, generated from the record types: `python -m consumer.schemas docs/schemas`."""

import ast
import inspect
import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args, get_type_hints

import msgspec

from consumer.records import SummaryRecord
from trlda.formats.events import AccountRemoval, Retraction
from trlda.post import Post

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schemas() -> dict[str, str]:
    """Return each schema's text, by the name of its file."""
    documents = {
        "post.json": schema("A message of the posts topic", Post, Retraction, AccountRemoval),
        "summary.json": schema("A message of the summaries topic", SummaryRecord),
    }
    return {name: json.dumps(each, indent=2, ensure_ascii=False) + "\n" for name, each in documents.items()}


def schema(title: str, *records: type) -> dict[str, Any]:
    choices, definitions = msgspec.json.schema_components(records)
    for struct in {struct for record in records for struct in _structs(record)}:
        for field, description in _field_docs(struct):
            definitions[struct.__name__]["properties"][field]["description"] = description
    root = choices[0] if len(choices) == 1 else {"anyOf": choices}
    return {"$schema": _DIALECT, "title": title, **root, "$defs": definitions}


def _structs(hint: Any) -> Iterator[type]:
    is_struct = isinstance(hint, msgspec.StructMeta)
    if is_struct:
        yield hint
    for part in get_type_hints(hint).values() if is_struct else get_args(hint):
        yield from _structs(part)


def _field_docs(struct: type) -> Iterator[tuple[str, str]]:
    """Python keeps no docstring of an attribute, so they are read from the source."""
    definition = ast.parse(inspect.getsource(struct)).body[0]
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(target=ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                yield field, " ".join(text.split())


if __name__ == "__main__":
    for name, text in schemas().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
