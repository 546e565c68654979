"""What `trlda summarize` has to show of a topic, in a report or on the terminal."""

from datetime import tzinfo
from typing import NamedTuple

from consumer.display import formatting
from consumer.records import SummaryRecord
from trlda.timeline.periods import Period


class PeriodRecord(SummaryRecord, frozen=True, kw_only=True):
    """The summary of one period. Its `revision` is the period's number."""

    period: Period | None
    """None for the posts that have no time."""

    @property
    def name(self) -> str:
        return formatting.period(self.period.start, self.period.end) if self.period else "Undated"


class TopicReport(NamedTuple):
    """A topic as a whole and, if a timeline was asked for, by period."""

    whole: SummaryRecord
    periods: list[PeriodRecord]
    zone: tzinfo
