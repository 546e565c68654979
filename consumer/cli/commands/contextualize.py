"""`trlda contextualize`: Wikipedia background for one post."""

from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter

from trlda import context
from trlda.context import Background, ContextSettings
from trlda.files import STANDARD_INPUT, read_text

_DEFAULTS = ContextSettings()


def contextualize(
    text: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    index: Path,
    language: list[str] | None = None,
    settings: Annotated[ContextSettings, Parameter(name="*")] = _DEFAULTS,
    json: bool = False,
) -> None:
    """Give Wikipedia background for a post, or none when no page really fits.

    Parameters
    ----------
    text
        The post. `-` reads it from standard input.
    index
        A folder that `trlda index` built.
    language
        The language to answer in: en, es, fr, pt or zh. Repeat it for several. By default, the post's.
    json
        Print one record for each language.
    """
    contextualizer = context.Contextualizer(index, settings)
    post = read_text(text) if text == STANDARD_INPUT else text
    backgrounds = [contextualizer.for_post(post, code) for code in language or [""]]
    if json:
        print(*(msgspec.json.encode(background).decode() for background in backgrounds), sep="\n")
    else:
        print(*map(_as_text, backgrounds), sep="\n\n")


def _as_text(background: Background) -> str:
    lines = [background.text or f"No background in {background.language}."]
    if background.pages:
        origin = (
            f", machine-translated from {background.translated_from}" if background.translated_from else ""
        )
        lines.append(f"Adapted from Wikipedia{origin}, {background.licence}:")
        lines += [f"  {page.title}  {page.url}" for page in background.pages]
    return "\n".join([*lines, *filter(None, [background.note])])
