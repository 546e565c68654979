"""The posts of one summary as arrays (section III-B of the paper)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from trlda.arrays.ragged import Integers, Mask, Rows, members, number, offsets
from trlda.corpus.analysis import FACTS, AnalysedPosts
from trlda.post import Post
from trlda.text.cues import Cue
from trlda.text.tolls import Toll


@dataclass(frozen=True)
class Corpus:
    """Posts, oldest first, and their statements.

    A *sentence* is one occurrence in one post. Sentences with the same words are one *statement*, and the
    earliest of them stands for it. What the reader knows already is held as statements too, which have no
    sentences unless a post says them.
    """

    posts: Sequence[Post]
    texts: Sequence[str]
    """Of each sentence."""
    post_of: Integers
    """The post of each sentence."""
    statement_of: Integers
    """The statement of each sentence."""
    firsts: Integers
    """The text that stands for each statement."""
    known: Integers
    """The statement of each text that the reader knows."""
    relayed: dict[int, str]
    """The sentences that their post's text gives as another's, with the name if it is known."""
    facts: NDArray[np.void]
    """The FACTS of each statement."""
    tolls: dict[int, tuple[Toll, ...]]
    """Of the statements that give any."""
    words: Rows
    """All the words of each statement, as numbered stems."""
    cues: Rows
    """The cues of those words."""
    fingerprints: Integers
    """A hash of each statement's words, which is the same in every corpus."""

    @classmethod
    def of(cls, analysed: AnalysedPosts) -> "Corpus":
        posts, analyses = analysed.posts, [*analysed.analyses, analysed.known]
        groups = [analysis.sentences for analysis in analyses]
        first_sentences = offsets(np.fromiter(map(len, groups), np.int64, len(groups)))
        facts = np.frombuffer(b"".join([analysis.facts for analysis in analyses]), FACTS)
        codes = np.frombuffer(b"".join([analysis.codes for analysis in analyses]), np.int64)
        cues = np.frombuffer(b"".join([analysis.cues for analysis in analyses]), np.uint32).astype(np.int64)
        starts = offsets(facts["words"])
        # Neither a cut-off sentence nor a question may stand for a whole statement that has its words.
        fingerprints = Rows(starts, codes, 0).fingerprints() ^ facts["cut"] ^ 2 * facts["asks"]
        statement_of, firsts = number(fingerprints)
        kept = Rows(starts, codes, 0).take(firsts)
        words, first_words = number(kept.items)
        sentences = first_sentences[-2]
        return cls(
            posts=posts,
            texts=list(chain.from_iterable(groups)),
            post_of=np.repeat(np.arange(len(posts)), np.diff(first_sentences[:-1])),
            statement_of=statement_of[:sentences],
            firsts=firsts,
            known=statement_of[sentences:],
            relayed={
                int(first_sentences[post]) + line: writer
                for post, analysis in enumerate(analyses)
                for line, writer in enumerate(analysis.writers)
                if writer is not None
            },
            facts=facts[firsts],
            tolls={
                int(statement_of[first_sentences[post] + line]): tolls
                for post, analysis in enumerate(analyses)
                for line, tolls in analysis.tolls
            },
            words=Rows(kept.starts, words, len(first_words)),
            cues=Rows(starts, cues, 0).take(firsts),
            fingerprints=fingerprints[firsts],
        )

    def __len__(self) -> int:
        return len(self.firsts)

    @property
    def is_empty(self) -> bool:
        """Whether no post has a word with content."""
        return not self.terms.lengths[self.statement_of].any()

    def text(self, statement: int) -> str:
        """A statement as it was first written."""
        return self.texts[int(self.firsts[statement])]

    def count(self, cue: Cue) -> Integers:
        """How many words of each statement have a cue."""
        return self.cues.keep(self.cues.items & cue > 0).lengths

    def having(self, cue: Cue) -> Mask:
        """The statements with a word that has a cue, or any of several."""
        having: Mask = self._all_cues & cue > 0
        return having

    def starts_with(self, cue: Cue) -> Mask:
        """The statements whose first word has a cue."""
        first: Mask = np.append(self.cues.items, 0)[self.cues.starts[:-1]] & cue > 0
        return first

    @cached_property
    def _all_cues(self) -> Integers:
        joined = np.bitwise_or.reduceat(np.append(self.cues.items, 0), self.cues.starts[:-1])
        return np.where(self.cues.lengths > 0, joined, 0)

    @cached_property
    def sentences_of(self) -> Rows:
        """The sentences of each statement, oldest first."""
        return members(self.statement_of, len(self))

    @property
    def sentence_counts(self) -> Integers:
        return self.sentences_of.lengths

    @cached_property
    def author_of(self) -> Integers:
        """A number for each post's author. A post without one counts as an author of its own."""
        numbers: dict[object, int] = {}
        named = (post.author or place for place, post in enumerate(self.posts))
        return np.array([numbers.setdefault(author, len(numbers)) for author in named], np.int64)

    @cached_property
    def is_repost(self) -> Mask:
        """For each sentence: whether somebody other than its post's author wrote it."""
        reposts = np.array([bool(post.repost_of or post.original_author) for post in self.posts], np.bool_)
        is_repost: Mask = reposts[self.post_of]
        is_repost[list(self.relayed)] = True
        return is_repost

    def writer(self, sentence: int) -> tuple[str | None, datetime | None]:
        """Who wrote a sentence and when, as far as is known."""
        post = self.posts[self.post_of[sentence]]
        if not self.is_repost[sentence]:
            return post.author, post.created_at
        name = self.relayed.get(sentence, post.original_author)
        return name or None, post.original_created_at if name == post.original_author else None

    @cached_property
    def may_quote(self) -> Mask:
        """For each sentence: whether its post may be quoted and named."""
        return np.array([post.quotable for post in self.posts], np.bool_)[self.post_of]

    @cached_property
    def may_quote_any(self) -> Mask:
        """The statements that such a post has."""
        return np.bincount(self.statement_of, self.may_quote, len(self)) > 0

    @cached_property
    def quotable(self) -> Mask:
        """Those of them that are not cut off."""
        quotable: Mask = self.may_quote_any & ~self.facts["cut"]
        return quotable

    @cached_property
    def written_at(self) -> Integers:
        """The post at which each sentence was written: its own or, for a repost, the first to say it."""
        return np.where(self.is_repost, self.post_of[self.firsts[self.statement_of]], self.post_of)

    @cached_property
    def distinct_words(self) -> Rows:
        """The words of each statement, each once."""
        return self.words.distinct()

    @cached_property
    def word_counts(self) -> Integers:
        """The length of each statement, by our words or by blanks, whichever is more."""
        counts: Integers = np.maximum(self.facts["words"], self.facts["blanks"] + 1, dtype=np.int64)
        return counts

    @cached_property
    def terms(self) -> Rows:
        """The words of each statement, less its stop words."""
        return self.words.keep(self.cues.items & Cue.STOP == 0)

    @cached_property
    def distinct_terms(self) -> Rows:
        """The terms of each statement, each once."""
        return self.terms.distinct()

    @cached_property
    def bigrams(self) -> Rows:
        """The paper's bigrams: adjacent words, once the stop words are gone."""
        return pair_up(self.terms)

    @cached_property
    def distinct_bigrams(self) -> Rows:
        """The bigrams of each statement, each once."""
        return self.bigrams.distinct()


def pair_up(words: Rows) -> Rows:
    """Each row as its numbered pairs of adjacent items."""
    follows = np.ones(len(words.items) + 1, np.bool_)
    follows[words.starts] = False
    joined = Rows(words.starts, np.roll(words.items, 1) * words.size + words.items, 0).keep(follows)
    pairs, firsts = number(joined.items)
    return Rows(joined.starts, pairs, len(firsts))
