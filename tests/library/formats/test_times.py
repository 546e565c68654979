from datetime import UTC, datetime

import pytest

from trlda.formats.times import BEIJING, parse_time


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2020-05-18T11:01:00Z",
            "2020-05-18 19:01",
            "2020/5/18 19:01",
            "2020.05.18 19:01:00",
            "20200518190100",
        ),
        *(
            "2020年5月18日 19:01",
            "2020年05月18日 下午7:01",
            "２０２０-０５-１８ １９：０１",
            "2020-05-18 19:01 来自 iPhone",
        ),
        *(
            "18/05/2020 19:01",
            "5/18/20 7:01 PM",
            "18/05/2020 7:01 p. m.",
            "18/05/2020 07:01:00\xa0p.\xa0m.",
            "18.05.2020 19:01",
            "18-May-2020 19:01",
            "May 18, 2020 at 7:01 pm",
        ),
        *("Mon May 18 11:01:00 +0000 2020", "Mon, 18 May 2020 11:01:00 GMT", "2020-05-18 07:01:00 EDT"),
        *(
            "Mon May 18 2020 13:01:00 GMT+0200 (Central European Summer Time)",
            "2020-05-18 11:01:00 +0000 UTC",
        ),
        *("7:01 PM · May 18, 2020", "1589799660", 1589799660000, 1589799660000000, 43969.79236111),
        {"$date": "2020-05-18T11:01:00Z"},
    ],
)
def test_spellings_of_one_moment(written):
    assert parse_time(written, BEIJING) == datetime(2020, 5, 18, 11, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    [
        *(
            "刚刚",
            "1小时前",
            "昨天 01:03",
            "05-17",
            "5月17日 12:00",
            "19:01",
            "01/02/2024",
            "2020-13-45",
            "2020",
        ),
        *("2020-05-18 19:01 CST", "", 0, -1, True, float("nan"), float("inf"), 10**400, None, []),
    ],
    ids=lambda written: str(written)[:20],
)
def test_a_time_that_cannot_be_known_is_none(written):
    assert parse_time(written) is None
