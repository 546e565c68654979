"""Finds the phrases that name a source: `, police said`, `Según la policía,` and `据警方通报，`."""

from collections.abc import Sequence

from trlda.context.patterns import compile_pattern
from trlda.lang import Language

_LONGEST = 14
_COMMAS = frozenset(",，")


def attribution_spans(forms: Sequence[str], verbs: Sequence[bool], language: Language) -> list[range]:
    """Where a sentence's attributions stand among its tokens, each with the commas that set it off."""
    commas = [at for at, form in enumerate(forms) if form in _COMMAS]
    spans: list[range] = []
    for left, right in zip([-1, *commas], [*commas, len(forms)], strict=True):
        phrase = slice(left + 1, right)
        if commas and _is_attribution(forms[phrase], verbs[phrase], language, opening=left < 0):
            span = range(max(left, 0), min(right + 1, len(forms)))
            if spans and spans[-1].stop > span.start:
                span = range(spans.pop().start, span.stop)
            spans.append(span)
    return spans


def _is_attribution(
    forms: Sequence[str], verbs: Sequence[bool], language: Language, *, opening: bool
) -> bool:
    if compile_pattern(language.grammar.according_to).match(" ".join(forms)):
        return True
    reporting_verb = compile_pattern(language.grammar.reporting_verb)
    report = next((at for at, form in enumerate(forms) if reporting_verb.fullmatch(form)), None)
    if report is None or len(forms) > _LONGEST:
        return False
    # What follows the verb may name the speaker or the day, but it must not be the thing that was said.
    if opening or language.grammar.head_final:
        return report == len(forms) - 1
    return not any(verbs[report + 1 :])
