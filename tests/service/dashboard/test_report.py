"""The HTML report, in real Chromium."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import asdict
from playwright.sync_api import expect

from consumer.display.report.contents import PeriodRecord, TopicReport
from consumer.display.report.render import bars, render
from tests.service.records import (
    BACKGROUND,
    CONTESTED,
    HEADLINE,
    HOSTILE,
    REPOSTS,
    hostile_record,
    record,
    said,
    without_authors,
)
from trlda.timeline.periods import Period


def period(summary, day):
    start = datetime(2024, 3, 1, tzinfo=UTC) + timedelta(days=day)
    return PeriodRecord(**asdict(summary), period=Period(start, start + timedelta(days=1)))


@pytest.fixture
def open_report(page, tmp_path):
    def open_report(*topics):
        (tmp_path / "report.html").write_text(render(topics, [HOSTILE]), "utf-8")
        page.goto((tmp_path / "report.html").as_uri())

    return open_report


def test_it_shows_the_timeline_with_a_chart_that_links_to_each_period(page, open_report):
    periods = [period(record(), 0), period(record("flood", 2, [said("All clear.", copies=41)]), 3)]
    open_report(TopicReport(record(headline=HEADLINE, context=BACKGROUND), periods, UTC))
    expect(page.locator("h3")).to_have_text(["Fri 1 Mar 2024", "Mon 4 Mar 2024"])
    expect(page.locator(".bars a")).to_have_count(4)
    page.locator(".bars a").last.click()
    expect(page.locator(":target")).to_contain_text("41 posts")
    expect(page.locator(".headline")).to_contain_text("Generated from 2 posts")
    expect(page.locator(".background")).to_contain_text(
        "machine-translated from fr: Digue, under CC BY-SA 4.0"
    )
    expect(page.get_by_role("link", name="Digue")).to_have_attribute("href", BACKGROUND.pages[0].url)


def test_a_line_has_its_support_its_writer_and_what_it_contradicts(page, open_report):
    signed, unsigned = record(sentences=[CONTESTED, *REPOSTS]), without_authors(record(sentences=[CONTESTED]))
    open_report(TopicReport(signed, [], UTC), TopicReport(unsigned, [], UTC))
    expect(page.locator("#t1 .credit > *")).to_have_text(
        [
            *("81 authors, 1,088 posts since 09:00", "mei", "2024-03-05 11:00"),
            *("1 post", "repost of desk"),
            *("2 authors, 2 posts", "repost"),
            *("41 posts", "reposted by fan"),
        ]
    )
    expect(page.locator("#t1 .rival")).to_have_text(
        ["disputed by 4: Police say that nobody died.", "replaces: Five people are dead."]
    )
    expect(page.locator("#t2 .support")).to_have_text("1,088 posts since 09:00")


def test_hostile_text_stays_text(page, open_report):
    hostile = hostile_record()
    page.set_viewport_size({"width": 360, "height": 740})
    open_report(TopicReport(hostile, [], UTC), TopicReport(record(trend=None), [], UTC))
    expect(page.locator(".sentences p").first).to_contain_text(
        "<script>alert(2)</script></title>\"'&amp; {{7*7}}"
    )
    assert page.locator("img, script, b, [onerror], [onload]").count() == 0
    links = page.locator("a[href]:not([href^='#'])").evaluate_all(
        "all => all.map(a => a.getAttribute('href'))"
    )
    assert links == [hostile.sentences[-1].url]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_periods_years_apart_do_not_make_a_bar_for_every_day_between():
    whole = record()
    row = bars(TopicReport(whole, [period(whole, -9000), period(whole, 0)], UTC))
    assert [bar.posts for bar in row] == list(whole.trend.volume.posts)
