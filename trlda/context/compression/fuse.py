"""From similar sentences to one: graph, objective, solutions, choice."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from trlda.context.compression.consensus import by_consensus
from trlda.context.compression.graph import WordGraph, build_graph
from trlda.context.compression.guard import Guard
from trlda.context.compression.headline_guard import HeadlineGuard
from trlda.context.compression.objective import Solution
from trlda.context.compression.paper import by_beam_search, by_integer_program
from trlda.context.compression.tokens import render, tokenize, without_asides
from trlda.context.extra import require_extra
from trlda.context.morphology import match_key, shared_lexicon
from trlda.context.results import Compression
from trlda.context.settings import LENGTH, CompressionMethod, check_choice, context_language
from trlda.errors import UsageError
from trlda.lang import Language

COMPRESSION_METHODS: dict[CompressionMethod, Callable[[WordGraph, Guard, float], Solution | None]] = {
    "consensus": by_consensus,
    "paper": by_beam_search,
    "paper-exact": by_integer_program,
}
"""Each chooses a path through the graph, or none, given the length to aim for."""

_MOST_GIVEN = 10_000
_LONGEST_SENTENCE = 2_000
_GRAPH_SENTENCES = 60
_HEADLINE_LENGTH = 0.8


def compress(
    sentences: Iterable[str],
    language: str,
    *,
    method: CompressionMethod = "consensus",
    length: float = LENGTH,
) -> Compression:
    """Fuse sentences that say much the same into one, or give the most central when no fusion is safe.

    `length` is the share of their mean length that the `consensus` method aims for.
    """
    require_extra()
    rules = context_language(language)
    if not 0 < length <= 2:
        raise UsageError(
            f"length is {length}. Give a share of the mean sentence's length, above 0 and up to 2."
        )
    texts = _checked(sentences)
    central = _by_centrality(texts, rules)[:_GRAPH_SENTENCES]
    check_choice("compression method", method, CompressionMethod)
    if len({match_key(texts[at]) for at in central}) == 1:
        return Compression(text=texts[central[0]], generated=False, sources=(central[0],))
    graph = _graph([without_asides(texts[at], rules) for at in central], rules)
    best = COMPRESSION_METHODS[method](graph, guard := Guard(graph, rules), length)
    return _result(best, {at: texts[at] for at in central}, graph, guard, rules)


def compress_around(
    sentences: Sequence[str],
    language: Language,
    *,
    method: CompressionMethod = "consensus",
    length: float = LENGTH,
) -> Compression:
    """Compress the first sentence with the help of the others, or give one of them whole.

    The others only show what can go: the result has no content word, number or negation of theirs.
    """
    check_choice("compression method", method, CompressionMethod)
    graph = _graph([without_asides(text, language) for text in sentences], language)
    best = COMPRESSION_METHODS[method](graph, guard := Guard(graph, language, anchored=True), length)
    return _result(best, dict(enumerate(sentences)), graph, guard, language)


def compress_headline(wordings: Sequence[str], language: Language) -> Compression:
    """Drop a closing detail of a claim's first wording, if the others show that it can go."""
    graph = _graph(wordings, language)  # Parentheses stay, as they may hold a figure or a source.
    best = by_consensus(graph, guard := HeadlineGuard(graph, language), _HEADLINE_LENGTH)
    return _result(best, dict(enumerate(wordings)), graph, guard, language)


def _graph(sentences: Sequence[str], language: Language) -> WordGraph:
    return build_graph(tokenize(sentences, language), language)


def _result(
    best: Solution | None, texts: dict[int, str], graph: WordGraph, guard: Guard, language: Language
) -> Compression:
    """A solution as text, or the first of the graph's `texts` if there is none."""
    places = list(texts)
    if best is None:
        return Compression(text=texts[places[0]], generated=False, sources=(places[0],))
    text = render(graph.spell(best.path), language)
    for at in places:
        if match_key(texts[at]) == match_key(text):
            return Compression(text=texts[at], generated=False, sources=(at,))
    sources = sorted(places[at] for at in guard.sources(best.path))
    return Compression(text=text, generated=True, sources=tuple(sources))


def _checked(sentences: Iterable[str]) -> dict[int, str]:
    """The sentences that have words, by position."""
    if isinstance(sentences, str):
        raise UsageError("compress was given one string. Give a list of sentences.")
    texts = {}
    for at, sentence in enumerate(sentences):
        if len(sentence) > _LONGEST_SENTENCE:
            raise UsageError(
                f"Sentence {at + 1} has {len(sentence):,} characters, "
                f"over the limit of {_LONGEST_SENTENCE:,}. Give one sentence a line."
            )
        if match_key(sentence):
            texts[at] = " ".join(sentence.split())
        if len(texts) > _MOST_GIVEN:
            raise UsageError(f"There are over {_MOST_GIVEN:,} sentences. Give a few that say the same thing.")
    if not texts:
        raise UsageError("There is no sentence to compress. Give one sentence a line.")
    return texts


def _by_centrality(texts: dict[int, str], language: Language) -> list[int]:
    """Positions, starting with the sentence that shares the most with the others for its length."""
    terms = {at: set(shared_lexicon(language).terms(text)) for at, text in texts.items()}
    support = Counter(term for found in terms.values() for term in found)
    shared = {
        at: sum(support[t] - 1 for t in found) / (len(found) or 1) ** 0.5 for at, found in terms.items()
    }
    return sorted(texts, key=lambda at: (-shared[at], texts[at]))
