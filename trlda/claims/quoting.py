"""From statements back to the words and posts that people wrote."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import asdict, replace

from trlda.arrays.ragged import Integers, Mask, best_first
from trlda.claims.claims import Claims, Standing
from trlda.summary import Example, Rival, Sentence, Support

EXAMPLES = 3


class Quoter:
    """Makes lines. With `within`, only the marked posts are quoted and counted, though any may be a rival."""

    def __init__(self, claims: Claims, standing: Standing, within: Mask | None = None) -> None:
        self.standing = standing
        self._claims, self._corpus = claims, claims.corpus
        self._within = within

    def line(
        self, statement: int, *, claim: str | None = None, score: float = 0.0, new: bool = True
    ) -> Sentence:
        """A statement's `quotation`, with its claim's support and its rivals."""
        quotation = self.quotation(statement)
        if quotation is None:
            raise ValueError("no post with this statement may be quoted")
        sentences = self._sentences(self._claims.groups.members[self._claims.of_statement(statement)])
        return replace(
            quotation,
            score=round(score, 4),
            copies=self._count_copies(statement),
            new=new,
            claim=claim,
            support=self._support(sentences),
            replaces=self._rival(self.standing.replaces.get(statement)),
            disputed=self._rival(self.standing.disputed_by.get(statement)),
        )

    def quotation(self, statement: int) -> Sentence | None:
        """A statement in the words of the earliest post that says it, an original before any repost."""
        for sentence in self._best(self._inside(self._corpus.sentences_of[statement]))[:1]:
            repost_of = self._corpus.posts[self._corpus.post_of[sentence]].repost_of
            return Sentence(
                text=self._corpus.texts[sentence], repost_of=repost_of, **asdict(self._example(sentence))
            )
        return None

    def time_of(self, statement: int) -> tuple[float, int]:
        """A key that sorts quotations by the time that they show, or else by that of their post."""
        sentence = self._best(self._inside(self._corpus.sentences_of[statement]))[0]
        time = (
            self._corpus.writer(sentence)[1] or self._corpus.posts[self._corpus.post_of[sentence]].created_at
        )
        return time.timestamp() if time else 0, sentence

    def _inside(self, sentences: Integers) -> Integers:
        return sentences if self._within is None else sentences[self._within[self._corpus.post_of[sentences]]]

    def _sentences(self, statements: Integers) -> Integers:
        return self._inside(np.sort(self._corpus.sentences_of.take(statements).items))

    def _best(self, sentences: Integers) -> list[int]:
        """Those that may be quoted: the originals, and then the reposts."""
        sentences = sentences[self._corpus.may_quote[sentences]]
        best: list[int] = sentences[np.argsort(self._corpus.is_repost[sentences], kind="stable")].tolist()
        return best

    def _example(self, sentence: int) -> Example:
        post = self._corpus.posts[self._corpus.post_of[sentence]]
        author, time = self._corpus.writer(sentence)
        return Example(post_id=post.id, author=author, created_at=time, url=post.url, source=post.source)

    def _support(self, sentences: Integers) -> Support:
        corpus = self._corpus
        posts = dict.fromkeys(corpus.post_of[sentences].tolist())
        times = [time for post in posts if (time := corpus.posts[post].created_at)]
        by_author: dict[int, int] = {}
        for sentence in self._best(sentences):
            by_author.setdefault(int(corpus.author_of[corpus.post_of[sentence]]), sentence)
            if len(by_author) == EXAMPLES:
                break
        return Support(
            posts=len(posts),
            authors=self._count_authors(sentences),
            first_at=next(iter(times), None),
            last_at=next(reversed(times), None),
            examples=tuple(map(self._example, sorted(by_author.values()))),
        )

    def _count_authors(self, sentences: Integers) -> int:
        return len(set(self._corpus.author_of[self._corpus.post_of[sentences]].tolist()))

    def _count_copies(self, statement: int) -> int:
        copies = self._sentences(np.array(self._claims.near_copies(statement)))
        return len(set(self._corpus.post_of[copies].tolist()))

    def _rival(self, statements: Iterable[int] | None) -> Rival | None:
        """The commonest wording of some statements that may be quoted, a sober one before others."""
        if not statements:
            return None
        corpus, wording = self._corpus, self._claims.wording
        rivals = np.array(sorted(statements))
        authors = self._count_authors(corpus.sentences_of.take(rivals).items)
        rivals = rivals[corpus.quotable[rivals] & ~self._claims.spam[rivals]]
        merit = np.log(corpus.sentence_counts[rivals]) + wording.factual[rivals] + wording.whole[rivals]
        # "1 killed, 3 hurt" would read as if both figures had been replaced.
        merit -= [2 * len(corpus.tolls.get(statement, ())) for statement in rivals.tolist()]
        for statement in rivals[best_first(merit)[:1]].tolist():
            sentence = self._best(corpus.sentences_of[statement])[0]
            post = corpus.posts[corpus.post_of[sentence]]
            return Rival(text=corpus.texts[sentence], post_id=post.id, source=post.source, authors=authors)
        return None
