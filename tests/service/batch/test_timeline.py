from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from consumer.display import formatting
from trlda import Post, UsageError
from trlda.claims.repeats import Told
from trlda.text.words import Lexicon
from trlda.timeline import parse_length, period_of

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


@pytest.mark.parametrize(
    ("later", "repeats"),
    [
        ("Police closed the Millbrook bridge after 4 cars were swept away", True),
        ("BREAKING: police close Millbrook bridge, 4 cars swept away!", True),
        ("Police closed the Millbrook bridge", True),
        ("Police closed the Millbrook bridge after 9 cars were swept away", False),
        ("Police reopened the Millbrook bridge after 4 cars were swept away", False),
        ("Police have not closed the Millbrook bridge", False),
        ("A shelter is open at Millbrook school", False),
    ],
)
def test_a_rewording_is_told_but_a_changed_claim_is_news(later, repeats):
    told = Told(Lexicon("en"))
    told.add("Police closed the Millbrook bridge after 4 cars were swept away")
    assert told.repeats(later) is repeats


def test_a_toll_in_words_is_news_and_chatter_is_filler():
    told = Told(Lexicon("en"))
    told.add("Millbrook river flood leaves three dead, police say")
    assert not told.repeats("Millbrook river flood leaves five dead, police say")
    assert not told.is_filler("Millbrook river flood leaves five dead, police say")
    assert told.is_filler("omg I hope my cousin remembered her umbrella")
    assert told.is_filler("Police: Millbrook flood")


def test_a_post_keeps_the_sentences_not_yet_told():
    told = Told(Lexicon("zh"))
    told.add("河水漫过大桥，警方已经封闭道路。")
    post = Post("河水漫过大桥，警方已经封闭道路。学校今晚开放为临时安置点。", id="7")
    assert told.untold(post) == Post("学校今晚开放为临时安置点。", id="7")
