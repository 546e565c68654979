"""Machine translation by Apertium, which goes from one language to another through Spanish."""

import subprocess
from collections.abc import Sequence

from trlda.lang import Language

_TIMEOUT_SECONDS = 30


class Untranslatable(Exception):
    """A translation is not possible. The message says why, and what would help."""


def translate(sentences: Sequence[str], source: Language, target: Language) -> list[str]:
    """Each sentence in the target language."""
    if not (source.apertium and target.apertium):
        raise Untranslatable(f"Apertium does not translate {(target if source.apertium else source).name}")
    # A blank line keeps Apertium from moving words between sentences.
    text = "\n\n".join(sentences)
    if source.apertium.to_pivot:
        text = _apertium(text, source.apertium.to_pivot, source.apertium.package)
    if target.apertium.from_pivot:
        text = _apertium(text, target.apertium.from_pivot, target.apertium.package)
    lines = (" ".join(line.split()) for line in text.split("\n\n"))
    return [line[0].upper() + line[1:] for line in lines if line]


def _apertium(text: str, mode: str, package: str) -> str:
    remedy = f"on Debian, run `apt install {package}`"
    try:
        done = subprocess.run(
            ["apertium", "-u", mode], input=text.encode(), capture_output=True, timeout=_TIMEOUT_SECONDS
        )
    except OSError:
        raise Untranslatable(f"Apertium is not installed; {remedy}") from None
    except subprocess.TimeoutExpired:
        raise Untranslatable(f"Apertium gave no answer in {_TIMEOUT_SECONDS} seconds") from None
    if done.returncode or not done.stdout.strip():
        raise Untranslatable(f"Apertium could not run {mode}; {remedy}")
    return done.stdout.decode(errors="replace")
