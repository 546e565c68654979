"""Synthetic summary records for tests of what shows them."""

from datetime import UTC, datetime

from msgspec.structs import replace

from consumer.records import SummaryRecord, WindowFacts
from consumer.trends.score import Volume, trend
from trlda.context.results import Background, Headline, Page
from trlda.summary import Example, KeyBigram, Rival, Sentence, Support

NOON = datetime(2024, 3, 5, 12, tzinfo=UTC).timestamp()

HOSTILE = (
    "<img src=x onerror=alert(1)><script>alert(2)</script></title>\"'&amp; {{7*7}} "
    "[bold red]:smile:[/] \x1b]0;owned\x07\x1b[2J\x9b31m\u202e\r\nend"
)

BACKGROUND = Background(
    language="en",
    text="A levee is a wall of earth.",
    pages=(Page("Digue", "https://fr.wikipedia.org/wiki/Digue"),),
    translated_from="fr",
)
HEADLINE = Headline(text="Levee breaks, bridge shut", post_ids=("1", "2"))


def steady(authors_an_hour, hours, end=NOON, name="a"):
    """The (time, author) of posts by different people, evenly spread over the hours before `end`."""
    total = round(authors_an_hour * hours)
    return [(end - 1 - index * hours * 3600 / total, f"{name}{index}") for index in reversed(range(total))]


def said(text, post_id="1", **fields):
    return Sentence(text=text, post_id=post_id, **fields)


def at(hour, day=5):
    return datetime(2024, 3, day, hour, tzinfo=UTC)


CONTESTED = said(
    "Twelve people are dead.",
    author="mei",
    created_at=at(11),
    copies=3,
    support=Support(posts=1088, authors=81, first_at=at(9), examples=(Example(post_id="4", author="ravi"),)),
    replaces=Rival(text="Five people are dead.", post_id="5"),
    disputed=Rival(text="Police say that nobody died.", post_id="6", authors=4),
)
"""A line with every field that cites a post."""
REPOSTS = (
    said("The dam holds.", author="desk", repost_of="7", support=Support(posts=1, authors=1)),
    said("The ferry is off.", repost_of="8", support=Support(posts=2, authors=2)),
    said("The school is shut.", author="fan", repost_of="9", copies=41),
)
"""With a known writer, with an unknown one, and as release 0.1.0 wrote it."""


def without_authors(summary):
    return replace(summary, window=replace(summary.window, authors=0))


def record(hashtag="flood", revision=1, sentences=None, *, posts=None, window_id="w", made=NOON, **fields):
    posts = posts or steady(20, 1)
    first, last = (datetime.fromtimestamp(time, UTC) for time, _ in (posts[0], posts[-1]))
    defaults = {
        "spelling": hashtag,
        "trigger": "threshold",
        "language": "en",
        "key_bigrams": (KeyBigram(("river", "bank"), 1.0),),
        "trend": trend(Volume(), posts),
    }
    return SummaryRecord(
        hashtag=hashtag,
        revision=revision,
        generated_at=datetime.fromtimestamp(made, UTC),
        method="trlda",
        window=WindowFacts(
            id=window_id,
            posts=len(posts),
            new_posts=1,
            authors=len(posts),
            first_post_at=first,
            last_post_at=last,
        ),
        sentences=(said("The levee broke."),) if sentences is None else tuple(sentences),
        **defaults | fields,
    )


def hostile_record(revision=1):
    """A record with hostile text in every field that a post or a page can reach."""
    urls = [
        "javascript:alert(3)",
        " JaVaScript:alert(4)",
        "data:text/html,x",
        "//example.org/",
        "http://a/\x1b[2J",
    ]
    urls.append('https://example.org/"><b>')
    rival = Rival(text=HOSTILE, post_id=HOSTILE, source=HOSTILE)
    fields = {"author": HOSTILE, "repost_of": HOSTILE, "replaces": rival, "disputed": rival}
    return record(
        "<svg/onload=alert(5)>",
        revision,
        [said(f"{n} {HOSTILE}", HOSTILE, url=url, **fields) for n, url in enumerate(urls)],
        spelling=HOSTILE,
        language='"><b>',
        languages={HOSTILE: 1},
        retracted=(HOSTILE + "!",),
        key_bigrams=(KeyBigram((HOSTILE, HOSTILE), 1.0),),
        headline=Headline(text=HOSTILE, post_ids=(HOSTILE,)),
        context=Background(
            language=HOSTILE,
            text=HOSTILE,
            pages=(Page(HOSTILE, "javascript:alert(6)"),),
            licence=HOSTILE,
            translated_from=HOSTILE,
            note=HOSTILE,
        ),
    )
