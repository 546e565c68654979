"""A user's own lists of words."""

from pathlib import Path

from trlda.files import read_text


def read_words(path: Path | None) -> list[str]:
    """The first word of each line. jieba's dictionaries add a frequency and a tag, which are ignored."""
    lines = read_text(Path(path)).splitlines() if path else []
    return [fields[0] for line in lines if (fields := line.split())]
