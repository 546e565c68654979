"""The index on disk.

    DIR/en/index.json       names the current build; replacing it is what publishes one
    DIR/en/build-*/         a tantivy index, and the word vectors

A page is two documents, its lead and its body, so that ranking never reads bodies. A redirect is a third
kind, joined to its page when it is found, so that building needs no table of titles.
"""

from pathlib import Path

import msgspec
import tantivy

from trlda.errors import UsageError

VERSION = 1
MANIFEST = "index.json"


class Manifest(msgspec.Struct, frozen=True):
    """What one language's folder holds."""

    version: int
    build: str = ""
    pages: int = 0


def schema() -> tantivy.Schema:
    """Text arrives as terms that `trlda.text` has already cut and stemmed."""
    builder = tantivy.SchemaBuilder()
    for key in ("title", "name", "redirect_from", "body_of"):
        builder.add_text_field(key, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("title_terms", tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="position")
    builder.add_bytes_field("stored", stored=True)
    return builder.build()


def read_manifest(folder: Path) -> Manifest:
    """The manifest of one language's folder, which must be of this version."""
    path = folder / MANIFEST
    try:
        manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
    except msgspec.DecodeError as error:
        raise UsageError(f"{path} is damaged ({error}). Build it again with `trlda index`.") from None
    if manifest.version != VERSION:
        raise UsageError(
            f"{path} has format version {manifest.version}, and this trlda reads version {VERSION}. "
            "Build it again with `trlda index`."
        )
    return manifest
