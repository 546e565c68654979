import json

import msgspec
import pytest

from consumer.cli.app import main
from tests.service.cli.test_summarize import BRIDGE, BURST, SHELTER, post
from trlda.summary import Claim

POSTS = [post(1, SHELTER), *(post(n, BURST) for n in (2, 3, 4)), post(5, BRIDGE, tag="#roads")]


@pytest.fixture
def claims(tmp_path, capsys):
    """Run the command on some posts, and give its status and output."""

    def claims(posts, *arguments):
        (tmp_path / "posts.jsonl").write_text("".join(json.dumps(each) + "\n" for each in posts))
        with pytest.raises(SystemExit) as stop:
            main(["claims", str(tmp_path / "posts.jsonl"), *arguments])
        return stop.value.code, *capsys.readouterr()

    return claims


def listed(output):
    found = msgspec.json.Decoder(Claim).decode_lines(output)
    return [(claim.text, claim.post_ids) for claim in found]


def test_the_largest_hashtag_is_chosen_and_its_best_supported_claim_comes_first(claims):
    status, out, err = claims(POSTS, "--json")
    assert (status, listed(out)) == (0, [(BURST, ("2", "3", "4")), (SHELTER, ("1",))])
    assert err.startswith("Chose #Flood, the largest of 2 hashtags. Choose others with --hashtag.")


def test_a_named_topic_needs_no_remark(claims):
    _, out, err = claims(POSTS, "--json", "--hashtag", "＃ROADS")
    assert (listed(out), err) == ([(BRIDGE, ("5",))], "")
    _, out, err = claims(POSTS, "--json", "--as", "all")
    assert ({text for text, _ in listed(out)}, err) == ({BURST, SHELTER, BRIDGE}, "")


def test_a_dump_without_hashtags_or_authors_is_one_topic_of_posts(claims):
    _, out, err = claims([{"text": text} for text in (BURST, BURST, SHELTER)])
    assert out.startswith("All posts")
    assert f" 1 {BURST}\n   2 posts\n\nOne post each\n 2 {SHELTER}\n" in out
    assert not err


def test_a_deleted_post_makes_no_claim(claims):
    _, out, _ = claims([*POSTS, {"id": "1", "deleted": True}, {"id": "3", "deleted": True}], "--json")
    assert listed(out) == [(BURST, ("2", "4"))]


def test_posts_that_say_nothing_have_no_claims(claims):
    assert "1 post · 0 claims" in claims([post(1, "https://example.org/")])[1]


@pytest.mark.parametrize(
    ("posts", "arguments", "complaint"),
    [
        (POSTS, ["--hashtag", "fire"], "No post has #fire. The largest are #Flood (4 posts)"),
        (POSTS, ["missing.jsonl"], "missing.jsonl does not exist"),
        (POSTS, ["--as", "#"], "is not a hashtag"),
        ([], [], "No post was found"),
    ],
)
def test_a_mistake_gets_one_line(claims, posts, arguments, complaint):
    status, out, err = claims(posts, *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert complaint in err
