"""Refuses the paths that would state what no source sentence states, or would not be a sentence.

Tokens already keep names and quantities whole, and the graph keeps negated words apart from asserted
ones. The guard checks the junctions, where a path passes from one sentence to another.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from trlda.context.compression.deletions import drops_whole_phrases
from trlda.context.compression.graph import END, START, Path, WordGraph
from trlda.context.compression.tokens import Role
from trlda.context.compression.word_classes import BREAKS, is_adverbial
from trlda.lang import Language

_CLOSERS = {"(": ")", "（": "）", "[": "]", "【": "】", "«": "»", "“": "”", "《": "》", "「": "」", '"': '"'}
_REACH = 3
_MOST_JUNCTIONS = 3


class Clause(NamedTuple):
    """The grammatical state of a path so far."""

    verbs_needed: int = 1
    inside_aside: bool = False
    """Whether an odd number of commas has passed while a verb is needed."""
    closer: str = ""
    """The mark that must close an open bracket or quotation."""


class PathState(NamedTuple):
    """What the guard remembers of a path so far. Sets of vertices and of sentences are bit masks."""

    before: int
    last: int
    recent: tuple[int, ...]
    """The last two content vertices."""
    allowed: int
    """The vertices that may still follow."""
    clause: Clause
    sources: int
    """The sentences that hold all of the path since its last junction."""
    junctions: int
    predicate: int = START
    """The last vertex that says what was done."""
    overlap: tuple[int, int] = (-1, -1)
    """The sentences that hold all of the path since each of the `recent` vertices."""


class Guard:
    """Accepts a path of one graph only if its source sentences support every junction in it.

    A search extends `start` with `step`, a vertex at a time, and checks the finished path with
    `is_faithful`. `accepts` does both for a whole path.

    An `anchored` guard is for sentences that are alike but may state different facts. It lets a path only
    shorten the first sentence, and leave it only where another sentence shares two content words.
    """

    def __init__(self, graph: WordGraph, language: Language, *, anchored: bool = False) -> None:
        self._graph = graph
        self._language = language
        self._head_final = language.grammar.head_final
        tokens = graph.tokens
        self._content = {v for v, token in tokens.items() if token.content}
        # A last word always counts: `burned` is not `burned down`.
        self._content.update(v for path in graph.paths for v in path[-1:] if tokens[v].words)
        self._names = {v for v, token in tokens.items() if token.name}
        self._numbers = {v for v, token in tokens.items() if token.number}
        self._attributions = {v for v, token in tokens.items() if token.role is Role.ATTRIBUTION}
        self._adverbials = {v for v, token in tokens.items() if is_adverbial(token.form, language)}
        self._breaks = {v for v, token in tokens.items() if token.form in BREAKS | {*_CLOSERS.values()}}
        self._verbs = {(i, j) for i, j, token in graph.arcs.edges(data="token") if token and token.verb}
        self._sources: dict[tuple[int, int], int] = defaultdict(int)
        self._clauses: set[tuple[int, int, Clause]] = set()
        self._governed: set[tuple[int, int, int]] = set()
        self._near: set[tuple[int, ...]] = set()
        self._runs: set[tuple[int, ...]] = set()
        self._later: dict[int, int] = defaultdict(int)
        self._together: dict[int, int] = defaultdict(int)
        self._predicates: set[int] = set()
        self._endings: set[tuple[int, int]] = set()
        for source, path in enumerate(graph.paths):
            self._learn_clauses(source, path)
            self._learn_neighbours(path)
        for path in graph.paths:
            said = [START, *(vertex for vertex in path if vertex in self._predicates)]
            self._endings.update((said[-1], vertex) for vertex in path[-1:])
        self._followers = {vertex: self._may_follow(vertex) for vertex in tokens}
        self._predicate_mask = _mask(self._predicates)
        self._anchor = [v for v in graph.paths[0] if v in self._content] if anchored else None
        barred = 0
        if anchored:
            scopes = {tokens[v].scope for v in graph.paths[0]}
            foreign = tokens.keys() - graph.paths[0]
            barred = _mask(v for v in foreign if v in self._content or tokens[v].scope not in scopes)
        self.start = PathState(START, START, (START,), ~barred, Clause(), -1, 0)

    def step(self, state: PathState, vertex: int) -> PathState | None:
        """The state after one more vertex, or None if that is refused."""
        before, last, recent, allowed, clause, sources, junctions, predicate, overlap = state
        if not allowed >> vertex & 1:
            return None
        holders = self._sources[last, vertex]
        sources &= holders
        overlap = overlap[0] & holders, overlap[1] & holders
        if self._anchor is not None and not overlap[0]:
            return None
        if not sources:
            # Two sentences join where they share two tokens or, unless head-final, one content word.
            shared = (before, last, vertex) in self._graph.trigrams
            may_join = shared or (last in self._content and not self._head_final)
            if not may_join or junctions == _MOST_JUNCTIONS:
                return None
            # `in Ohio` and `its Ohio plant` do not make `in Ohio plant`.
            if not shared and self._is_compound(before, last, vertex):
                return None
            # `Monday` is in many clauses, so what follows it must have followed the same verb.
            if recent[-1] in self._adverbials and (predicate, last, vertex) not in self._governed:
                return None
            sources, junctions = holders, junctions + 1
        # At a verb, a break or the end, the Clause must be the same as it was there in a source.
        following = self._advance(clause, last, vertex)
        turns = (
            following != clause or vertex == END or vertex in self._breaks or (last, vertex) in self._verbs
        )
        if turns and (last, vertex, clause) not in self._clauses:
            return None
        if vertex == END or vertex in self._content:
            run = (*recent, vertex)
            # A number keeps two content words on each side, and a name after a comma what it explains.
            exact = not self._numbers.isdisjoint(run) or (last in self._breaks and vertex in self._names)
            if run[-2:] not in self._near or (exact and run not in self._runs):
                return None
            if recent == (START,):  # The subject, as far as we can tell.
                if self._anchor is not None and [vertex] != self._anchor[:1]:
                    return None
                allowed &= self._later[vertex] | ~self._predicate_mask
            # Where a phrase ends with its head, to stop early is to name another object.
            if vertex == END and self._head_final and (predicate, last) not in self._endings:
                return None
            overlap = overlap[1], -1
            recent, predicate = run[-2:], vertex if vertex in self._predicates else predicate
        allowed &= self._followers.get(vertex, 0)
        return PathState(last, vertex, recent, allowed, following, sources, junctions, predicate, overlap)

    def accepts(self, path: Path) -> bool:
        """Whether a whole path passes."""
        state: PathState | None = self.start
        for vertex in (*path, END):
            state = state and self.step(state, vertex)
        return state is not None and self.is_faithful(path)

    def is_faithful(self, path: Path) -> bool:
        """Whether a path whose every step passed also keeps the words that govern it, and to its anchor."""
        tokens = self._graph.spell(path)
        text = " ".join(token.form for token in tokens)
        governors = {word for token in tokens for word in token.scope.split()}
        return all(word in text for word in governors) and self._stays_close(path)

    def _stays_close(self, path: Path) -> bool:
        """Whether a path is the anchor less some phrases: half of it or more, and as hedged."""
        if self._anchor is None:
            return True
        tokens, own = self._graph.tokens, self._graph.paths[0]
        content = [v for v in path if v in self._content]
        return (
            sum(tokens[v].words for v in path) < sum(tokens[v].words for v in own)
            and content == [v for v in self._anchor if v in content]
            and 2 * len(content) >= len(self._anchor)
            and {tokens[v].scope for v in path} == {tokens[v].scope for v in own}
            and drops_whole_phrases(self._graph.spell(path), self._graph.spell(own), self._language)
        )

    def sources(self, path: Path) -> list[int]:
        """The sentences that hold a whole stretch of a path, from one junction to the next."""
        used, stretch = 0, -1
        for arc in pairwise((START, *path, END)):
            if not stretch & self._sources[arc]:
                used, stretch = used | stretch, -1
            stretch &= self._sources[arc]
        return sorted({origin for at, origin in enumerate(self._graph.origins) if (used | stretch) >> at & 1})

    def _is_compound(self, before: int, last: int, vertex: int) -> bool:
        """Whether `last` is a noun that only modifies the one after it."""
        if not self._language.grammar.noun_compounds or vertex == END:
            return False
        verbal = not self._verbs.isdisjoint([(before, last), (last, vertex)])
        return not verbal and vertex in self._content and vertex not in self._attributions

    def _may_follow(self, vertex: int) -> int:
        """Who did what, how many, and who says so must come from one sentence, however far apart."""
        if vertex not in self._content:
            return ~(1 << vertex)
        bound = self._numbers | self._attributions
        apart = _mask(self._content if vertex in bound else bound)
        ordered = 0
        if vertex in self._names or vertex in self._numbers:
            ordered = _mask(self._names | self._numbers | self._predicates)
        elif vertex in self._predicates:
            apart |= _mask(self._names)
        return (self._together[vertex] | ~apart) & (self._later[vertex] | ~ordered) & ~(1 << vertex)

    def _learn_clauses(self, source: int, path: Path) -> None:
        clause = Clause()
        after_auxiliary, predicate = False, START
        for last, vertex in pairwise((START, *path, END)):
            self._sources[last, vertex] |= 1 << source
            self._clauses.add((last, vertex, clause))
            self._governed.add((predicate, last, vertex))
            clause = self._advance(clause, last, vertex)
            verb = (last, vertex) in self._verbs
            # After `is` or `has`, the predicate is the next content word.
            if vertex in self._content:
                if verb or after_auxiliary:
                    self._predicates.add(predicate := vertex)
                after_auxiliary = False
            elif verb:
                after_auxiliary = True

    def _learn_neighbours(self, path: Path) -> None:
        content = [START, *(v for v in path if v in self._content), END]
        for at, vertex in enumerate(content):
            self._near.update((vertex, other) for other in content[at + 1 : at + 1 + _REACH])
            self._runs.update((tuple(content[at : at + 2]), tuple(content[at : at + 3])))
        everything, later = _mask(path), 0
        for vertex in reversed(path):
            self._together[vertex] |= everything
            self._later[vertex] |= later
            later |= 1 << vertex

    def _advance(self, clause: Clause, last: int, vertex: int) -> Clause:
        if vertex == END:
            return clause
        needed, inside, closer = clause
        form = self._graph.tokens[vertex].form
        if (last, vertex) in self._verbs:
            return Clause(max(needed - 1, 0), inside and needed > 1, closer)
        if self._graph.tokens[vertex].role is Role.OPENER:
            return Clause(needed + 1, inside, closer)
        if form in BREAKS and needed:
            return Clause(needed, not inside, closer)
        if form == closer:
            return Clause(needed, inside, "")
        if form in _CLOSERS:
            return Clause(needed, inside, _CLOSERS[form])
        return clause


def _mask(vertices: Iterable[int]) -> int:
    return sum(1 << vertex for vertex in vertices)
