"""One hashtag's revisions, with retracted posts taken out."""

import sys
from collections import deque
from typing import NamedTuple

from msgspec import msgpack, structs

from consumer.dashboard.views import RankedHashtag, Revision
from consumer.records import SummaryRecord, citations, redact
from consumer.trends.volume import DAY
from trlda.summary import Sentence
from trlda.text.hashtags import normalize

REVISIONS = 50

_OVERHEAD_BYTES = 4000  # The row, the trend and the containers of one hashtag
_decode = msgpack.Decoder(SummaryRecord).decode


class _Packed(NamedTuple):
    """A record as MessagePack, which takes a fraction of the memory and has a known size."""

    record: bytes
    cited: frozenset[str]
    """The ids of the posts that it cites, and of the originals of the reposts that it quotes."""
    size: int
    generated_at: float


class RevisionHistory:
    """The latest 50 revisions of one window, within a day of the newest. It is not thread-safe.

    `add` takes revisions in ascending order. `row`, `trend` and `words` describe the newest, for the ranking
    and the search, and `size` estimates the bytes of all.
    """

    def __init__(self, record: SummaryRecord) -> None:
        self.window_id = record.window.id
        self._revisions: deque[_Packed] = deque(maxlen=REVISIONS)
        self.add(record)

    def add(self, record: SummaryRecord) -> None:
        retracted = frozenset(record.retracted)
        for index, packed in enumerate(list(self._revisions)):
            if not retracted.isdisjoint(packed.cited):
                self._revisions[index] = _pack(_redact(_decode(packed.record), retracted, record))
        self._revisions.append(_pack(record))
        self.revision = record.revision
        self.trend = record.trend
        self.generated_at = record.generated_at.timestamp()
        while self._revisions[0].generated_at < self.generated_at - DAY:
            self._revisions.popleft()
        self.row = RankedHashtag(
            hashtag=record.hashtag,
            spelling=record.spelling,
            language=record.language,
            posts=record.window.posts,
            lead=record.sentences[0].text if record.sentences else "",
            disputed=bool(record.sentences and record.sentences[0].disputed),
            volume=record.trend.volume if record.trend else None,
        )
        self.words = normalize(" ".join(sentence.text for sentence in record.sentences))
        self.size = _OVERHEAD_BYTES + sys.getsizeof(self.words) + sum(p.size for p in self._revisions)

    def records(self) -> list[SummaryRecord]:
        """Newest first."""
        return [_decode(packed.record) for packed in reversed(self._revisions)]


def outline(record: SummaryRecord) -> Revision:
    new = [sentence for sentence in record.sentences if sentence.new]
    dated = record.trend and record.window.last_post_at
    return Revision(
        revision=record.revision,
        at=record.trend.as_of if record.trend and dated else record.generated_at,
        posts=record.window.posts,
        new_sentences=len(new),
        lead=new[0].text if new else "",
        disputed=bool(new and new[0].disputed),
    )


def _pack(record: SummaryRecord) -> _Packed:
    originals = (line.repost_of for line in record.sentences if line.repost_of)
    cited = frozenset((*(each.post_id for each in citations(record.sentences, record.headline)), *originals))
    encoded = msgpack.encode(record)
    size = len(encoded) + sum(map(sys.getsizeof, (cited, *cited)))
    return _Packed(encoded, cited, size, record.generated_at.timestamp())


def _redact(earlier: SummaryRecord, retracted: frozenset[str], latest: SummaryRecord) -> SummaryRecord:
    """Drop what came from retracted posts. A line or headline that `latest` has too is an edit's new text."""
    retracted |= {line.post_id for line in earlier.sentences if line.post_id and line.repost_of in retracted}
    still_quoted = {(line.post_id, line.text) for line in latest.sentences}

    def remains(line: Sentence) -> bool:
        untouched = retracted.isdisjoint((line.post_id, line.repost_of))
        return untouched or (line.post_id, line.text) in still_quoted

    def redacted(line: Sentence) -> Sentence:
        """Its own words stay, but not a rival or an example from the same edited post."""
        return structs.replace(redact(structs.replace(line, post_id=None), retracted), post_id=line.post_id)

    sentences = tuple(map(redacted, filter(remains, earlier.sentences)))
    headline = earlier.headline
    if headline and headline != latest.headline and not retracted.isdisjoint(headline.post_ids):
        headline = None
    if (sentences, headline) == (earlier.sentences, earlier.headline):
        return earlier
    # Key-bigrams have no post ids, and may hold the retracted post's words.
    return structs.replace(earlier, sentences=sentences, headline=headline, key_bigrams=())
