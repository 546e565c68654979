from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from consumer.display import formatting
from trlda import UsageError
from trlda.timeline.periods import parse_length, period_of

DENVER = ZoneInfo("America/Denver")


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("30s", 30),
        ("15m", 900),
        ("90 mins", 5400),
        ("1H", 3600),
        ("1.5h", 5400),
        ("day", 86400),
        ("2w", 1209600),
    ],
)
def test_lengths(text, seconds):
    assert parse_length(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", ["", "60", "0h", "-1h", "5ms", "1 month", "1M", "999999w", "nanh"])
def test_a_bad_or_ambiguous_length_is_refused(text):
    with pytest.raises(UsageError, match="such as 15m"):
        parse_length(text)


@given(
    st.datetimes(datetime(2013, 11, 2), datetime(2013, 11, 4), timezones=st.just(UTC)),
    st.sampled_from(["7m", "30m", "1h", "6h", "1d", "1w"]).map(parse_length),
    st.sampled_from([UTC, DENVER, timezone(timedelta(hours=5.75))]),
)
def test_a_period_holds_its_post_even_as_the_clocks_go_back(time, length, zone):
    period = period_of(time, length, zone)
    assert period.start.timestamp() <= time.timestamp() < period.end.timestamp()


@pytest.mark.parametrize(
    ("length", "name"),
    [
        ("1h", "Wed 11 Sep 2013, 23:00–00:00"),
        ("1d", "Wed 11 Sep 2013"),
        ("1w", "Mon 9 Sep 2013 – Sun 15 Sep 2013"),
    ],
)
def test_periods_follow_the_local_calendar(length, name):
    period = period_of(datetime(2013, 9, 12, 5, 20, tzinfo=UTC), parse_length(length), DENVER)
    assert formatting.period(period.start, period.end) == name
