"""How to read dumps, for when the reader cannot tell by itself."""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Literal, TypeAlias
from zoneinfo import ZoneInfo

from trlda.errors import UsageError

DateOrder: TypeAlias = Literal["day-first", "month-first"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None of these is needed for a known format."""

    encoding: str | None = None
    """The files' encoding, such as gb18030 or big5. By default it is detected."""
    format: Literal["json", "table", "text"] | None = None
    """Read the files as JSON, as CSV or TSV, or as a post a line. By default it is detected."""
    text_field: str | None = None
    """The column or JSON key (a.b if nested) of the text. In a table with no header, its number from 1."""
    id_field: str | None = None
    """The column or key of the post's id."""
    time_field: str | None = None
    """The column or key of the time of posting."""
    author_field: str | None = None
    """The column or key of the author."""
    hashtags_field: str | None = None
    """The column or key of the hashtags."""
    language_field: str | None = None
    """The column or key of the language."""
    url_field: str | None = None
    """The column or key of the link to the post."""
    timezone: str | None = None
    """The zone of times without an offset (Europe/Paris, +02:00). By default UTC, or Beijing for Weibo."""
    date_order: DateOrder | None = None
    """How to read 01/02/2024. By default the other dates of the table decide, or it is left out."""

    def __post_init__(self) -> None:
        self.zone()

    def zone(self) -> tzinfo | None:
        """The zone that `timezone` names."""
        if self.timezone is None:
            return None
        try:
            if self.timezone.startswith(("+", "-")):
                return datetime.strptime(self.timezone, "%z").tzinfo
            return ZoneInfo(self.timezone)
        except (ValueError, KeyError, OSError):
            raise UsageError(
                f"timezone {self.timezone!r} is unknown; give one such as Asia/Shanghai or +08:00"
            ) from None

    @cached_property
    def named_fields(self) -> dict[str, str]:
        """The fields that were named, by their role: `text` for `text_field`."""
        return {
            name.removesuffix("_field"): value
            for name, value in vars(self).items()
            if name.endswith("_field") and value is not None
        }
