"""Number words, read by text2num and cn2an."""

from text_to_num import alpha2digit


def with_digits(text: str, language: str) -> str:
    """A text with `25` for "twenty-five" and `2nd` for "second", if text2num has the language."""
    try:
        return str(alpha2digit(text, language, 0))
    except ValueError:
        return text


def chinese_value(numeral: str) -> int | None:
    """The whole number that characters, digits or both stand for: `5万3000` is 53,000."""
    numeral = numeral.replace(",", "")
    if numeral.isdecimal():
        return int(numeral)
    import cn2an

    try:
        value = cn2an.cn2an(numeral, "smart")
    except (ValueError, KeyError, IndexError):
        return None
    return int(value) if value == int(value) else None
