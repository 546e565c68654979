"""Background and headlines reach the summaries topic."""

from tests.library.context import wiki

CORE = "heavy rain closed the old stone bridge over the river"
OPENINGS = ("Drivers fume", "Schools shut", "Buses stop", "Shops suffer", "Tourists wait")
ENDINGS = ("closing two lanes", "angering local drivers", "leaving commuters stranded", "delaying deliveries")


def reports(hashtag):
    texts = [f"{CORE.capitalize()}, {ending}." for ending in ENDINGS]
    texts += [f"{opening}: {CORE}, {ending}." for opening in OPENINGS for ending in ENDINGS[:2]]
    return [
        {"id": f"{hashtag}-{number}", "text": f"{text} #{hashtag}", "author": f"reader_{number}"}
        for number, text in enumerate(texts)
    ]


def test_a_summary_gains_background_and_a_headline(rig, tmp_path):
    index = wiki.index_of(tmp_path, en=wiki.EN)
    instance = rig.start("none", "--headline", context_index=index).ready()
    posts = reports("Tarnwick")
    rig.send([*reports("Quellan"), *posts])

    record = rig.summary("tarnwick", lambda record: record.get("context"))
    assert record["context"]["text"].startswith("Tarnwick is the capital and largest city of Ostrania")
    assert record["context"]["pages"] == [
        {"title": "Tarnwick", "url": "https://en.wikipedia.org/wiki/Tarnwick"}
    ]
    headline = record["headline"]
    assert CORE in headline["text"].lower()
    assert headline["text"].rstrip(".") in record["sentences"][0]["text"]
    assert headline["post_ids"] and set(headline["post_ids"]) <= {post["id"] for post in posts}

    unknown = rig.summary("quellan")
    assert unknown["headline"] and not unknown.get("context")
    instance.stop()
    assert "too few updates" not in instance.log
