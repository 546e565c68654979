"""Writing systems."""

import re
from functools import cache

HAN = "\u3400-\u9fff"
KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc"

_HAN = re.compile(f"[{HAN}]")
_KANA_RUN = re.compile(f"[{KANA}][{KANA}]")
_UNSPACED = re.compile(f"[{HAN}{KANA}]")


def is_unspaced(text: str) -> bool:
    """Whether a text has Chinese or Japanese characters."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def is_chinese(text: str) -> bool:
    """Whether a text has Han characters and no Japanese word. A single kana, as in `咖啡の店`, is no word."""
    return _HAN.search(text) is not None and _KANA_RUN.search(text) is None


def simplify(text: str) -> str:
    """Replace traditional Chinese characters, one for one."""
    if not is_unspaced(text):
        return text
    traditional, table = _simplification()
    return text.translate(table) if traditional.search(text) else text


@cache
def _simplification() -> tuple[re.Pattern[str], dict[int, str]]:
    """OpenCC's mapping as a table, which is many times faster than calling it for each post."""
    from opencc import OpenCC

    characters = list(map(chr, range(0x4E00, 0xA000)))
    converted = OpenCC("t2s").convert(" ".join(characters)).split(" ")
    table = {ord(old): new for old, new in zip(characters, converted, strict=True) if old != new}
    return re.compile(f"[{''.join(map(chr, table))}]"), table
