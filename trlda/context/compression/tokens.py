"""Cuts a sentence into the pieces that a compression may join.

A name, a quantity or an attribution is one token, so no path can split `New York`, take `at least` from its
number, or stop inside `, police said`.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

import regex

from trlda.context import morphology
from trlda.context.compression.attributions import attribution_spans
from trlda.context.compression.word_classes import (
    BREAKS,
    is_adverbial,
    is_finite_verb,
    is_participle,
    may_be_verb,
    negates,
)
from trlda.lang import Language, any_word

_PIECE = regex.compile(
    rf"(?i:\b{any_word(lambda language: language.grammar.elisions)}['’](?=\s?\w))"
    r"""
    | (?:\p{Lu}\.){2,}
    | [$€£¥]?\d+(?:(?:[.,:/]|[ \u00a0\u202f](?=\d{3}\b))\d+)*(?:-?\w+)*(?:\s?[%€])?
    | [@#]?\w+(?:[-'’&.]\w+)*
    | \S""",
    regex.VERBOSE,
)
_WORD = regex.compile(r"\w+")
_ASIDE = regex.compile(r"\s*[(（][^()（）]*[)）]")
FINAL_MARKS = frozenset(".!。！…")
_QUESTION_MARKS = frozenset("?？¿")


class Role(Enum):
    """What a token does that its spelling does not show. Tokens of different roles never merge."""

    PLAIN = auto()
    PASSIVE = auto()
    """`arrested` in `were arrested`, which unlike that in `police arrested` takes no object."""
    OPENER = auto()
    """It opens a clause, which needs a verb of its own."""
    ATTRIBUTION = auto()


class Token(NamedTuple):
    """A word, a mark, or a whole name, quantity or attribution."""

    text: str
    form: str
    """The text in lower case."""
    spaced: bool
    """Whether a space came before it."""
    terms: tuple[str, ...]
    """The stems of its words, less stop words."""
    words: int
    verb: bool
    """Whether it is the verb of a clause."""
    name: bool
    number: bool
    scope: str = ""
    """The negations and hedges that govern it. Tokens of different scopes never merge."""
    role: Role = Role.PLAIN

    @property
    def content(self) -> bool:
        """Whether it carries meaning, as stop words and marks do not."""
        return bool(self.terms) or self.name or self.number or self.role is Role.ATTRIBUTION


def tokenize(sentences: Sequence[str], language: Language) -> list[list[Token]]:
    """The tokens of each sentence, without its final mark."""
    pieces = [
        list(_segmented(text, language) if language.segmented else _spaced(text, language))
        for text in sentences
    ]
    # A capital at the start of a sentence marks a name only if the word is not an everyday one.
    lower = {token.text for tokens in pieces for token in tokens if token.text.islower()}
    names = {token.text for tokens in pieces for token in tokens[1:] if token.name}
    for tokens in pieces:
        if tokens and not language.segmented and tokens[0].name and tokens[0].text not in names:
            first = tokens[0]
            tokens[0] = first._replace(name=bool(first.terms) and first.form not in lower)
        while tokens and tokens[-1].text in FINAL_MARKS:
            tokens.pop()
    for stage in (_with_verbs, _scoped, _chunked, _with_attributions, _with_roles):
        pieces = [stage(tokens, language) for tokens in pieces]
    return pieces


def without_asides(sentence: str, language: Language) -> str:
    """The sentence less its parentheses, except those that negate or deny something."""

    def keep_if_doubting(aside: regex.Match[str]) -> str:
        doubts = any(token.scope for token in tokenize([aside[0]], language)[0])
        return str(aside[0]) if doubts else ""

    return str(_ASIDE.sub(keep_if_doubting, sentence))


def is_reservation(token: Token, language: Language) -> bool:
    """Whether a token contrasts or attributes, so that its sentence might mislead without it."""
    return token.role is Role.ATTRIBUTION or token.form in language.grammar.reservations


def render(tokens: Iterable[Token], language: Language) -> str:
    """Tokens as a sentence, spaced as they were written."""
    first, *rest = tokens
    text = first.text if first.name else first.text[0].upper() + first.text[1:]
    text += "".join(" " * token.spaced + token.text for token in rest)
    return text if text[-1] in ".?？" else text + language.script.full_stop


def _spaced(text: str, language: Language) -> Iterator[Token]:
    for match in _PIECE.finditer(text):
        piece = match[0]
        form = piece.lower().replace("’", "'")
        words = _WORD.findall(form)
        number = form in language.grammar.number_words or any(map(str.isdigit, piece))
        name = piece[0] in "@#" or (piece != piece.lower() and not form.endswith("'"))
        terms = tuple(filter(None, (morphology.term(word, language) for word in words)))
        spaced = text[match.start() - 1 : match.start()].isspace()
        yield Token(piece, form, spaced, terms, len(words), False, name, number)


def _segmented(text: str, language: Language) -> Iterator[Token]:
    spaced = False
    for piece, tag in morphology.tagged(text):
        if not piece.isspace():
            word = _WORD.search(piece) is not None
            term = morphology.term(piece, language) if word else ""
            number = tag == "m" or any(map(str.isdigit, piece))
            name = morphology.is_name_tag(tag) and not number
            terms = (term,) if term else ()
            yield Token(piece, piece.lower(), spaced, terms, int(word), tag in ("v", "vd"), name, number)
        spaced = piece.isspace()


def _with_verbs(tokens: list[Token], language: Language) -> list[Token]:
    if language.segmented:  # The tagger has marked them.
        return tokens
    words = [at for at, token in enumerate(tokens) if token.words and not token.name]
    verbs = {at for at in words if is_finite_verb(tokens[at].form, language)}
    # Before the first certain verb, a possible one counts if it stands between a subject and an article.
    for at in words:
        if at in verbs:
            break
        subject = at > 0 and tokens[at - 1].content
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        governs = following and (following.number or following.form in language.grammar.objects)
        if (
            subject
            and (governs or (language.grammar.verbs_like_nouns and not verbs))
            and may_be_verb(tokens[at].form, language)
        ):
            verbs.add(at)
            break
    return [token._replace(verb=at in verbs) for at, token in enumerate(tokens)]


def _scoped(tokens: list[Token], language: Language) -> list[Token]:
    doubts = language.grammar.denials | _QUESTION_MARKS
    scope = " ".join(sorted({token.form for token in tokens if token.form in doubts}))
    scoped = []
    for token in tokens:
        if negates(token.form, language):
            scope += f" {token.form}"
        scoped.append(token._replace(scope=scope))
    return scoped


def _chunked(tokens: list[Token], language: Language) -> list[Token]:
    qualifiers = language.grammar.qualifiers
    chunks: list[Token] = []
    for token in tokens:
        if token.number:
            while chunks and (chunks[-1].number or chunks[-1].form in qualifiers):
                token = _joined(chunks.pop(), token)
        elif token.name and chunks and chunks[-1].name:
            token = _joined(chunks.pop(), token)
        chunks.append(token)
    return chunks


def _with_attributions(tokens: list[Token], language: Language) -> list[Token]:
    spans = attribution_spans([token.form for token in tokens], [token.verb for token in tokens], language)
    tokens = list(tokens)
    for span in reversed(spans):
        whole = reduce(_joined, tokens[span.start : span.stop])
        tokens[span.start : span.stop] = [whole._replace(verb=False, role=Role.ATTRIBUTION)]
    return tokens


def _with_roles(tokens: list[Token], language: Language) -> list[Token]:
    def role(at: int, token: Token) -> Role:
        if token.form in language.grammar.openers:
            return Role.OPENER
        if token.form in language.grammar.subordinators and any(each.verb for each in tokens[:at]):
            phrase = takewhile(lambda later: later.form not in BREAKS, tokens[at + 1 :])
            return Role.OPENER if any(later.verb for later in phrase) else Role.PLAIN
        before = next(
            (each.form for each in reversed(tokens[:at]) if not is_adverbial(each.form, language)), ""
        )
        if before in language.grammar.passive_auxiliaries and (
            token.verb or is_participle(token.form, language)
        ):
            return Role.PASSIVE
        return token.role

    return [token._replace(role=role(at, token)) for at, token in enumerate(tokens)]


def _joined(left: Token, right: Token) -> Token:
    space = " " * right.spaced
    return Token(
        left.text + space + right.text,
        left.form + space + right.form,
        left.spaced,
        left.terms + right.terms,
        left.words + right.words,
        left.verb or right.verb,
        left.name or right.name,
        left.number or right.number,
        right.scope,
    )
