"""The live page, in real Chromium."""

import re
from urllib.parse import quote, urlsplit

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from consumer.dashboard import Board
from consumer.dashboard.server import serve
from tests.service.records import (
    BACKGROUND,
    CONTESTED,
    HEADLINE,
    NOON,
    REPOSTS,
    hostile_record,
    record,
    said,
    steady,
    without_authors,
)

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def board():
    board = Board(now=lambda: NOON)
    board.add(record("flood", posts=steady(90, 1), headline=HEADLINE, context=BACKGROUND))
    board.add(record("博物馆", sentences=[said("今天免费开放。")], language="zh", posts=steady(40, 1)))
    board.add(record("football", posts=steady(100, 12)))
    return board


@pytest.fixture
def url(board):
    with serve(board, "127.0.0.1", 0) as url:
        yield url


def fits_the_screen(page):
    return page.evaluate("[document.documentElement, detail].every(e => e.scrollWidth <= e.clientWidth)")


def test_it_opens_on_the_top_trend_with_its_headline_and_background(page, url):
    page.goto(url)
    expect(page.locator("#ranking .name")).to_have_text(["#flood", "#博物馆", "#football"])
    expect(page.locator("#ranking .spark")).to_have_count(3)
    expect(page.locator("h1")).to_have_text("#flood")
    expect(page.locator(".chart")).to_be_visible()
    expect(page.locator(".phrases")).to_have_text("river bank")
    expect(page.locator(".headline")).to_contain_text("Generated from 2 posts")
    expect(page.locator(".background")).to_contain_text(re.compile("translated from French.*CC BY-SA 4.0"))
    expect(page.get_by_role("link", name="Digue")).to_have_attribute("href", BACKGROUND.pages[0].url)


def test_an_update_marks_new_lines_and_keeps_the_focus_and_the_selection(page, url, board):
    page.goto(url)
    page.locator("#ranking [data-key=football] a").focus()
    page.locator(".sentences p").evaluate("line => getSelection().selectAllChildren(line)")
    fresh = said("The bridge is shut.", "2", copies=41, url="https://example.org/2")
    board.add(record("football", 2, posts=steady(900, 1)))
    board.add(record("flood", 2, [fresh, said("The levee broke.", new=False)], posts=steady(90, 1)))
    expect(page.locator(".sentences .new")).to_have_text(re.compile("The bridge is shut.New41 posts"))
    expect(page.get_by_role("link", name="Open post")).to_have_attribute("href", fresh.url)
    expect(page.locator("#ranking .name")).to_have_text(["#football", "#flood", "#博物馆"])
    expect(page.locator("#ranking a").first).to_be_focused()
    assert page.evaluate("getSelection().toString()").strip() == "The levee broke."


def test_a_line_has_its_support_its_writer_and_what_it_contradicts(page, url, board):
    board.add(record("dam", sentences=[CONTESTED, *REPOSTS]))
    page.goto(f"{url}#dam")
    expect(page.locator(".credit > span")).to_have_text(
        [
            *(re.compile(r"^81 authors, 1,088 posts since \d Mar"), "mei"),
            *("1 post", "repost of desk"),
            *("2 authors, 2 posts", "repost"),
            *("41 posts", "reposted by fan"),
        ]
    )
    expect(page.locator(".rival")).to_have_text(
        ["disputed by 4: Police say that nobody died.", "replaces: Five people are dead."]
    )
    expect(page.locator(".lead", has_text="Disputed")).to_have_text([f"Disputed: {CONTESTED.text}"] * 2)
    board.add(without_authors(record("dam", 2, [CONTESTED])))
    expect(page.locator(".support")).to_have_text([re.compile("^1,088 posts since")])


def test_a_deleted_post_leaves_the_page_while_its_revision_is_open(page, url, board):
    page.goto(f"{url}#flood/1")
    expect(page.locator(".sentences")).to_contain_text("The levee broke.")
    board.add(record("flood", 2, [said("All clear.", "5")], retracted=("1",)))
    expect(page.locator(".banner")).to_contain_text("Revision 1 of 2")
    expect(page.locator("#ranking [data-key=flood]")).to_contain_text("All clear.")
    assert not re.search("levee broke|Levee breaks", page.locator("main").inner_html())
    page.get_by_role("link", name="Follow the latest").click()
    expect(page.locator(".sentences")).to_contain_text("All clear.")


def test_each_hashtag_has_an_address_even_before_its_summary(page, url, board):
    page.goto(f"{url}#{quote('博物馆')}")
    expect(page.locator(".sentences p")).to_have_attribute("lang", "zh")
    page.goto(f"{url}#A%2F1")
    expect(page.locator("h1")).to_have_text("No summary of #A/1 yet")
    board.add(record("a/1"))
    expect(page).to_have_title("#a/1 · trlda")
    page.go_back()
    expect(page.locator("h1")).to_have_text("#博物馆")


def test_it_works_by_keyboard(page, url, board):
    board.add(record("football", 2, [said("Extra time.")], posts=steady(100, 12)))
    page.goto(url)
    expect(page.locator("h1")).to_have_text("#flood")
    for key, heading in (("j", "#博物馆"), ("ArrowUp", "#flood")):
        page.keyboard.press(key)
        expect(page.locator("h1")).to_have_text(heading)
    page.keyboard.type("/FOOT\n")
    expect(page.locator("#count")).to_have_text("1 of 3 hashtags")
    for key, text in (("Shift", "Extra time."), ("[", "The levee broke."), ("]", "Extra time.")):
        page.keyboard.press(key)
        expect(page.locator(".sentences p")).to_have_text(text)


def test_it_reconnects_to_a_restarted_server(page, board):
    with serve(Board(), "127.0.0.1", 0) as url:
        page.goto(url)
        expect(page.locator("h1")).to_have_text("Waiting for the first summary")
    expect(page.get_by_role("status")).to_have_text("Reconnecting")
    with serve(board, "127.0.0.1", urlsplit(url).port):
        expect(page.get_by_role("status")).to_have_text("Live")
        expect(page.locator("h1")).to_have_text("#flood")
        board.set_live(False)
        expect(page.get_by_role("status")).to_have_text("Waiting for Kafka")


def test_hostile_text_stays_text(page, url, board):
    hostile = hostile_record()
    board.add(hostile)
    page.set_viewport_size(PHONE)
    page.goto(f"{url}#{quote(hostile.hashtag, safe='')}")
    expect(page.locator(".sentences li")).to_have_count(len(hostile.sentences))
    assert page.locator(".sentences p").all_text_contents() == [line.text for line in hostile.sentences]
    assert page.locator(":is(main, nav) :is(img, script, [onerror], [onload])").count() == 0
    links = page.locator("a:not([href^='#'])").evaluate_all("links => links.map(a => a.getAttribute('href'))")
    assert links == [hostile.sentences[-1].url]
    assert fits_the_screen(page)


def test_a_phone_shows_one_pane_at_a_time(page, url, board):
    board.add(record("博物馆", 2, [said("x" * 300)], spelling="长" * 80, posts=steady(99, 1)))
    page.set_viewport_size(PHONE)
    page.goto(url)
    expect(page.locator("main")).to_be_hidden()
    page.locator("#ranking a").first.click()
    expect(page.locator(".sentences")).to_be_visible()
    expect(page.locator("nav")).to_be_hidden()
    assert fits_the_screen(page)
    page.get_by_role("link", name="All hashtags").click()
    expect(page.locator("nav")).to_be_visible()


def test_it_follows_the_system_theme_and_remembers_a_choice(page, url):
    dark, light = "rgb(21, 23, 27)", "rgb(255, 254, 252)"
    page.emulate_media(color_scheme="dark")
    page.goto(url)
    expect(page.locator("body")).to_have_css("background-color", dark)
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)


def test_ten_thousand_hashtags_make_a_small_page_and_any_can_be_found(page, url, board):
    template = record()
    for number in range(10_000):
        board.add(replace(template, hashtag=f"t{number}", spelling=f"t{number}"))
    page.goto(url)
    expect(page.locator("#count")).to_have_text("10,003 hashtags")
    expect(page.locator("#ranking li")).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#ranking li")).to_have_count(100)
    page.get_by_role("searchbox").fill("t9876")
    expect(page.locator("#ranking .name")).to_have_text(["#t9876"])


def test_a_summary_of_a_small_language_says_how_many_posts_it_is_of(page, url, board):
    board.add(record("crue", language="fr", languages={"en": 16, "fr": 4}))
    page.goto(f"{url}#crue")
    expect(page.locator(".facts")).to_contain_text("4 summarized (French)")
