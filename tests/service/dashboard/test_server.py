import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

import pytest

from consumer.dashboard import Board
from consumer.dashboard.server import serve
from tests.service.records import NOON, record
from trlda.errors import UsageError


@pytest.fixture(scope="module")
def url():
    board = Board(now=lambda: NOON)
    for summary in (record("洪水", 1), record("洪水", 2), record("fire")):
        board.add(summary)
    with serve(board, "127.0.0.1", 0, allowed_hosts=["Desk.example"]) as url:
        yield url


def get(url, path, headers=None, method="GET"):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_the_page_comes_with_a_strict_policy(url):
    status, headers, body = get(url, "/")
    assert (status, body[:15]) == (200, b"<!doctype html>")
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_nothing_can_be_posted(url):
    assert get(url, "/api/hashtags", method="POST")[0] == 501


def test_the_same_data_is_json(url):
    ranking = json.loads(get(url, "/api/hashtags?limit=1")[2])
    assert (ranking["total"], len(ranking["hashtags"])) == (2, 1)
    detail = json.loads(get(url, f"/api/summary?hashtag={quote('#洪水#')}&revision=1")[2])
    assert (detail["summary"]["hashtag"], detail["summary"]["revision"]) == ("洪水", 1)
    assert [line["revision"] for line in detail["revisions"]] == [2, 1]


def test_an_unchanged_answer_is_not_sent_again(url):
    etag = get(url, "/app.js")[1]["ETag"]
    status, _, body = get(url, "/app.js", {"If-None-Match": etag})
    assert (status, body) == (304, b"")


@pytest.mark.parametrize(
    ("path", "status", "advice"),
    [
        ("/api/summary?hashtag=absent", 404, "/api/hashtags"),
        ("/api/summary?hashtag=%ff%00", 404, "/api/hashtags"),
        ("/api/summary?hashtag=fire&revision=x", 400, "whole number"),
        ("/api/hashtags?limit=0", 400, "1 to 1000"),
        ("/../server.py", 404, "No such page"),
    ],
)
def test_a_bad_request_is_told_what_to_do(url, path, status, advice):
    answer = get(url, path)
    assert answer[0] == status
    assert advice in json.loads(answer[2])["error"]


@pytest.mark.parametrize("host", ["localhost:9", "127.0.0.1", "[::1]:80", "desk.example:443"])
def test_its_own_names_are_served(url, host):
    assert get(url, "/healthz", {"Host": host})[0] == 200


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "127.0.0.1.other.example", "[", ""]
)
def test_foreign_names_are_refused_on_loopback(host):
    with serve(Board(), "127.0.0.1", 0) as url:
        assert get(url, "/api/hashtags", {"Host": host})[0] == 403


def test_a_busy_or_impossible_port_is_a_usage_error(url):
    for port in (urlsplit(url).port, 70000):
        with pytest.raises(UsageError, match=str(port)), serve(Board(), "127.0.0.1", port):
            pass
