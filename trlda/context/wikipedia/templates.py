"""The text of the commonest templates. A dump holds only their names and arguments."""

import regex

from trlda.lang import LANGUAGES, any_pattern, pooled

HOLE = "\ufffc"
"""Stands where words are missing, so that the sentence around it is never quoted."""

_EDITIONS = [language.wiki.templates for language in LANGUAGES.values()]
_FIXED = {name: text for templates in _EDITIONS for name, text in templates.fixed.items()}
_TWO_ARGUMENTS = {name: text for templates in _EDITIONS for name, text in templates.two_arguments.items()}
_SILENT = regex.compile(any_pattern(lambda language: language.wiki.templates.silent))
_VERBATIM = regex.compile(any_pattern(lambda language: language.wiki.templates.verbatim))
_FIRST_ARGUMENT = regex.compile(any_pattern(lambda language: language.wiki.templates.first_argument))
_LAST_ARGUMENT = regex.compile(any_pattern(lambda language: language.wiki.templates.last_argument))
_DATES = regex.compile(any_pattern(lambda language: language.wiki.templates.dates))
_ALL_ARGUMENTS = pooled(lambda language: language.wiki.templates.all_arguments)
_QUANTITIES = pooled(lambda language: language.wiki.templates.quantities)
_CONVERSIONS = pooled(lambda language: language.wiki.templates.conversions)
_RANGE_WORDS = pooled(lambda language: language.wiki.templates.range_words)
_UNITS = {"km2": "km²", "m2": "m²", "sqmi": "sq mi", "sqft": "sq ft", "C": "°C", "F": "°F"}


def expand(name: str, arguments: list[str], options: dict[str, str]) -> str:
    """What a template shows, nothing for a footnote, or HOLE when we cannot tell."""
    written, name = name, name.lower().replace("_", " ")
    if name in _FIXED:
        return _FIXED[name]
    if name.startswith("formatnum:"):
        return name.partition(":")[2]
    if _VERBATIM.fullmatch(written):
        return written
    if arguments and (text := _with_arguments(name, arguments, options)):
        return text
    return "" if _SILENT.fullmatch(name) else HOLE


def _with_arguments(name: str, arguments: list[str], options: dict[str, str]) -> str:
    if name in _CONVERSIONS:
        return _measure(arguments)
    if name in _TWO_ARGUMENTS and len(arguments) > 1:
        return _TWO_ARGUMENTS[name].format(*arguments)
    if name in _ALL_ARGUMENTS:
        return " ".join(arguments)
    if _FIRST_ARGUMENT.fullmatch(name):
        # `citation` is a quotation in French, but in English a reference, which has named options.
        return "" if options and _SILENT.fullmatch(name) else arguments[0]
    if _LAST_ARGUMENT.fullmatch(name):
        return arguments[-1]
    if name in _QUANTITIES:
        # Further arguments are exponents and divisors, which would change the quantity.
        if options or arguments[2:] not in ([], ["2"]):
            return ""
        return " ".join(arguments[:2]) + "²" * (len(arguments) == 3)
    if _DATES.fullmatch(name):
        return "" if len(arguments) > 1 and arguments[1].isdigit() else " ".join(arguments[:3])
    return ""


def _measure(arguments: list[str]) -> str:
    size = 4 if len(arguments) > 3 and arguments[1] in _RANGE_WORDS else 2
    *amount, unit = arguments[:size]
    # `6|ft|2|in` has a second amount, and a unit such as `e6acre` holds a power of ten.
    compound = len(arguments) > size + 1 and arguments[size][:1].isdigit() and arguments[size + 1].isalpha()
    if not amount or compound or not (unit in _UNITS or unit.replace("/", "").isalpha()):
        return ""
    return " ".join([*amount, _UNITS.get(unit, unit)])
