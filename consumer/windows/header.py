"""What a window knows besides its posts. Only this module writes its fields."""

import secrets
from collections.abc import Container
from itertools import islice

from msgspec import Struct

from consumer.records import SummaryRecord, redact
from consumer.trends.volume import Volume
from trlda.context.results import Background
from trlda.summary import KeyBigram, Sentence

_RETRACTIONS_PER_RECORD = 200
_RETRACTIONS_REPEATED = 50
_KEY_BIGRAMS_KEPT = 20


class Header(Struct, omit_defaults=True):
    """A window's counters and its latest summary. Most windows are never summarized, and have none.

    The field names are part of the stored format. Call the methods on what `Window.change_header` returns,
    so that the change is stored.
    """

    arrivals: int = 0
    """The posts that the window had ever taken when this was stored."""
    reported: int = 0
    """The arrivals that published summaries account for."""
    attempted: int = 0
    """The same, with those of failed summaries. The triggers count from here."""
    removals: int = 0
    """Deletes and edits that no summary reflects yet."""
    past: Volume | None = None
    """The volume of the posts that have left the window."""
    id: str = ""
    """Given with the first summary, or when the first post leaves."""
    revision: int = 0
    spelling: str = ""
    language: str = ""
    sentences: tuple[Sentence, ...] = ()
    key_bigrams: tuple[KeyBigram, ...] = ()
    to_retract: dict[str, bool] = {}
    """Quoted ids that the next summary must retract: true if deleted, false if edited."""
    retracted: tuple[str, ...] = ()
    """The latest ids retracted, repeated for readers that missed a revision."""
    context: Background | None = None
    context_arrivals: int = 0
    """The arrivals when background was last looked up."""
    context_unpublished: bool = False

    def set_arrivals(self, arrivals: int) -> None:
        self.arrivals = arrivals

    def add_to_past(self, seconds: float, author: str | None) -> None:
        self.past = self.past or Volume()
        self.id = self.id or _new_id()
        self.past.add(seconds, author)

    def discount_expired(self, arrivals: int) -> None:
        """Posts that expire before a first summary no longer count towards the threshold."""
        if not self.revision:
            self.reported = max(self.reported, arrivals)
            self.attempted = max(self.attempted, self.reported)

    def count_removal(self) -> None:
        """A post was deleted or edited. Key-bigrams name no post and may hold its words, so they go."""
        self.removals += 1
        self.key_bigrams = ()

    def retract(self, post_id: str, *, deleted: bool) -> None:
        """Take a post out of the stored lines, and have the next revision list it."""
        self.to_retract[post_id] = deleted or self.to_retract.get(post_id, False)
        self.sentences = tuple(redact(line, {post_id}) for line in self.sentences)
        self.key_bigrams = ()

    def start_revision(self, language: str) -> None:
        """Advance `revision`. Background in another language is dropped."""
        self.id = self.id or _new_id()
        self.revision += 1
        if self.language != language:
            self.language, self.context, self.context_arrivals = language, None, 0

    def take_retracted(self, quoted: Container[str]) -> tuple[str, ...]:
        """The ids for a revision's `retracted`. Those past its limit wait for the next.

        An edited post is listed even if it is quoted again, or readers would keep its old text.
        """
        taken = dict(islice(self.to_retract.items(), _RETRACTIONS_PER_RECORD))
        for post_id in taken:
            del self.to_retract[post_id]
        # An earlier id may be among the `quoted`, as two platforms may use one id.
        listed = [*(each for each in self.retracted if each not in quoted), *taken]
        deleted = dict.fromkeys([*self.retracted, *filter(taken.get, taken)])
        self.retracted = tuple(deleted)[-_RETRACTIONS_REPEATED:]
        return tuple(dict.fromkeys(listed))

    def keep_published(self, record: SummaryRecord) -> None:
        self.reported += record.window.new_posts
        self.spelling = record.spelling
        self.sentences, self.key_bigrams = record.sentences, record.key_bigrams[:_KEY_BIGRAMS_KEPT]

    def end_attempt(self, arrivals: int, removals: int) -> None:
        """A summary that saw this many arrivals and removals was published, or failed."""
        self.attempted = max(self.attempted, arrivals)
        self.removals -= removals
        self.context_unpublished = False

    def needs_context(self, window_posts: int) -> bool:
        """Background is looked up again each time that the posts have doubled, or filled the window anew."""
        if not self.key_bigrams and (self.removals or self.to_retract):
            return False  # The look-up waits for those of the next revision.
        since = self.reported - self.context_arrivals
        return since > 0 and since >= min(self.context_arrivals, window_posts)

    def set_context(self, background: Background | None) -> None:
        """Take the result of a look-up: None if it failed."""
        self.context_arrivals = self.reported
        if background and background.language == self.language:
            context = background if background.pages else None
            if context != self.context:
                self.context, self.context_unpublished = context, True


def _new_id() -> str:
    return secrets.token_hex(8)
