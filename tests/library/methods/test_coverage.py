"""What readers need of the default method, and ROUGE does not see."""

import pytest
from msgspec.structs import replace

from tests.library.synthetic import (
    ADVERTS,
    STORIES,
    chatter,
    lines,
    mentions,
    posts,
    shuffled,
    stories,
    wordings,
)
from trlda import Post, summarize

both_languages = pytest.mark.parametrize("language", ["en", "zh"])


@both_languages
@pytest.mark.parametrize("seed", range(5))
def test_four_things_to_say_take_four_lines(language, seed):
    summary = summarize(posts(stories(language, 12, first=4, seed=seed)))
    assert [mentions(summary, marker) for marker in STORIES[language]] == [1, 1, 1, 1, 0, 0]
    assert len(summary.sentences) == 4


@pytest.mark.parametrize(
    "filler",
    [
        "my cat sleeps on the sofa",
        "Thoughts and prayers for everyone in Eastwick",
        "Watch live coverage from Eastwick",
    ],
)
def test_remarks_sympathy_and_pointers_do_not_pad_the_news(filler):
    assert len(summarize(posts(stories("en", 12, first=4) + [filler] * 5)).sentences) == 4


@pytest.mark.parametrize(
    "news",
    ["Pray for the three people trapped in Eastwick mill", "If you live in Westbrook, evacuate tonight"],
)
def test_news_survives_words_of_sympathy_or_address(news):
    assert news in lines(summarize(posts([*stories("en", 12, first=4), news])))


def test_a_few_distinct_posts_are_all_said():
    texts = [wordings(template, 1)[0] for template in STORIES["en"].values()]
    assert sorted(lines(summarize(texts))) == sorted(texts)


def test_among_a_handful_of_posts_none_is_a_stray():
    assert (
        len(summarize(posts(["The footpath is shut"] * 3 + ["Schools are closed tomorrow"])).sentences) == 2
    )


def test_in_a_crowd_one_long_post_gives_one_line_and_none_that_leans_on_another():
    recipe = "\n".join(["But then simmer noodles gently beside ginger", *chatter("en", 12, seed=5)])
    remarks = [" ".join(text.split()[:4]) for text in chatter("en", 40)]
    summary = summarize(posts([recipe, *remarks]))
    assert [sentence.post_id for sentence in summary.sentences].count("p0") == 1
    assert not mentions(summarize([recipe], sentences=20), "noodles")


def test_near_copies_appear_once_counted_and_credited_to_the_earliest():
    said = "The council will open the eastern floodgates at noon to protect the market square"
    copies = posts([f"{said} today", f"RT @mayor: {said}", f"{said}! https://example.org/a", f"Wow. {said}"])
    summary = summarize(shuffled(copies + posts(stories("en", 3), start=10)))
    [line] = [sentence for sentence in summary.sentences if "floodgates" in sentence.text]
    assert (line.text, line.post_id, line.copies) == (f"{said} today", "p0", 4)


def test_an_original_is_credited_before_its_reposts():
    text = "The council will open the eastern floodgates at noon."
    original = Post(text, id="1", author="a", url="https://example.org/1", source="x")
    [line] = summarize([Post(text, id="2", author="b", repost_of="1"), original]).sentences
    assert (line.post_id, line.author, line.url, line.source, line.copies) == ("1", "a", original.url, "x", 2)
    assert summarize([Post(text, id="2", repost_of="1")]).sentences[0].repost_of == "1"


@both_languages
@pytest.mark.parametrize("size", [50, 1000])
def test_adverts_from_five_accounts_stay_out(language, size):
    genuine = posts(stories(language, size // 10) + chatter(language, size // 5))
    adverts = posts(
        wordings(ADVERTS[language], size * 4 // 10), size, author=lambda number: f"seller{number % 5}"
    )
    summary = summarize(shuffled(genuine + adverts))
    assert not any(sentence.author.startswith("seller") for sentence in summary.sentences)
    assert not any(word in ("Glowtone", "焕颜") for bigram in summary.key_bigrams for word in bigram.words)
    assert all(mentions(summary, marker) for marker in list(STORIES[language])[:5])


@both_languages
def test_adverts_stay_out_where_everyone_posts_often(language):
    genuine = posts(stories(language, 14), author=lambda number: f"regular{number % 25}")
    adverts = posts(wordings(ADVERTS[language], 30), 100, author=lambda number: f"seller{number % 5}")
    summary = summarize(shuffled(genuine + adverts))
    assert {sentence.author[:7] for sentence in summary.sentences} == {"regular"}


def test_adverts_without_authors_are_known_by_their_words():
    adverts = wordings("{Buy|Order} cheap {boots|pumps|sandbags} {today|now}, {10|20|30}% discount", 20)
    assert not mentions(summarize(stories("en", 8) + chatter("en", 10) + adverts), "discount")


def test_without_authors_many_posts_count_for_more_than_one():
    texts = ["The ferry terminal roof came down overnight"] * 18 + stories("en", 1)
    first = summarize(shuffled(texts)).sentences[0]
    assert (first.text, first.support.posts, first.support.authors) == (texts[0], 18, 18)


def test_one_account_alone_is_still_summarized():
    assert len(summarize(posts(stories("en", 10), author=lambda _: "desk")).sentences) == 5


@pytest.mark.parametrize(
    ("language", "slogan"),
    [("en", "Luna Vale shines brightest forever"), ("zh", "星光不负赶路人，永远守护林小满")],
)
def test_a_slogan_appears_once(language, slogan):
    fans = [f"{slogan}, {rest}" for rest in chatter(language, 300)]
    assert mentions(summarize(posts(shuffled(fans + stories(language, 10)))), slogan) == 1


@both_languages
def test_a_refresh_keeps_its_lines_and_their_order(language):
    stream = posts(shuffled(stories(language, 60) + chatter(language, 200)))
    before = summarize(stream[:450])
    after = summarize(stream, previous=before.sentences, seed=1)
    assert lines(after)[:5] == lines(before)[:5]
    assert all(sentence.new for sentence in before.sentences)
    assert [sentence.new for sentence in after.sentences] == [
        line not in lines(before) for line in lines(after)
    ]
    assert lines(summarize(stream, previous=after.sentences, seed=1)) == lines(after)


@both_languages
def test_a_new_story_in_a_tenth_of_the_window_gets_in_and_is_marked(language):
    marker, template = list(STORIES[language].items())[5]
    old = posts(shuffled(stories(language, 50) + chatter(language, 200)))
    before = summarize(old)
    after = summarize(old + posts(wordings(template, 50), start=450), previous=before.sentences)
    assert {marker in sentence.text for sentence in after.sentences if sentence.new} == {True}


def test_a_line_goes_with_its_post_and_a_rewording_is_not_new():
    window = posts(stories("en", 12))
    before = summarize(window)
    gone = before.sentences[0]
    rest = [post for post in window if post.text.rstrip(".") != gone.text.rstrip(".")]
    after = summarize(rest, previous=before.sentences)
    assert gone.text not in lines(after)
    assert {sentence.post_id for sentence in after.sentences} <= {post.id for post in rest}
    reworded = replace(gone, text=f"Update: {gone.text}")
    assert not summarize(window, previous=[reworded]).sentences[0].new


TOLLS = {
    "en": "{At least|} # {people|} {killed|dead} in the Eastwick flood, {officials|police} {say|confirm}",
    "zh": "{截至目前，|}青川洪水已{造成|导致}#人{死亡|遇难}。",
}


@both_languages
@pytest.mark.parametrize(("early", "late"), [(40, 4), (10, 30)])
def test_a_later_toll_displaces_the_earlier(language, early, late):
    def reports(figure, count):
        return wordings(TOLLS[language].replace("#", figure), count)

    old = posts(shuffled(stories(language, 20) + reports("12", early)))
    before = summarize(old)
    assert mentions(before, "12") == 1
    # Some people pass on the old figure after the new one is out.
    after = summarize(
        old + posts(shuffled(reports("31", late) + reports("12", 3)), 500), previous=before.sentences
    )
    assert (mentions(after, "12"), mentions(after, "31")) == (0, 1)
    assert ["31" in sentence.text for sentence in after.sentences if sentence.new] == [True]


def test_screams_and_lines_cut_with_two_dots_are_not_quoted():
    screams = [f"青川大桥{'啊' * count}终于要修好通车了" for count in range(20, 50)]
    assert not mentions(summarize(posts(stories("zh", 5) + screams)), "啊啊")
    cut = ["Eastwick mill collapse raises the death tol.. https://example.org/a"] * 30
    assert not mentions(summarize(posts(stories("en", 5) + cut)), "tol.")


COUNTS = {
    "en": "{Crews|Firefighters} have {now|already} evacuated # households from {the valley|low ground}",
    "zh": "{截至目前，|}{消防|救援}队伍累计转移#名群众{，仍在继续|}。",
}


@both_languages
def test_a_running_count_gives_its_latest_figure(language):
    early, late = (
        wordings(COUNTS[language].replace("#", n), count) for n, count in (("120", 30), ("900", 5))
    )
    summary = summarize(posts(shuffled(stories(language, 20) + early) + late))
    assert (mentions(summary, "120"), mentions(summary, "900")) == (0, 1)
    # Reported side by side, they are counts of different things, and the better known is told.
    together = summarize(posts(stories(language, 20) + early[:3] + late + early[3:]))
    assert mentions(together, "120") > 0


def test_the_first_figure_of_a_count_is_displaced_though_nobody_said_so_far():
    old = posts(stories("en", 10) + ["About 120 people have been evacuated from the valley"] * 6)
    late = posts(["About 900 people have now been evacuated from the valley"] * 4, start=100)
    after = summarize(old + late, previous=summarize(old).sentences)
    assert (mentions(after, "120"), mentions(after, "900")) == (0, 1)


def test_a_toll_is_corrected_downwards_but_not_by_one_voice():
    first = stories("en", 10) + wordings(TOLLS["en"].replace("#", "40"), 12)
    assert mentions(summarize(posts([*first, "900 killed in the Eastwick flood"])), "40") == 1
    corrected = summarize(posts(first + wordings(TOLLS["en"].replace("#", "25"), 10)))
    assert (mentions(corrected, "40"), mentions(corrected, "25")) == (0, 1)


def test_a_smaller_toll_elsewhere_leaves_the_main_one():
    elsewhere = wordings("{Two|2} {people died|dead} in Henley {when|as} a car was swept away", 12)
    summary = summarize(posts(stories("en", 10) + wordings(TOLLS["en"].replace("#", "14"), 20) + elsewhere))
    assert (mentions(summary, "14"), mentions(summary, "Henley")) == (1, 1)


def test_the_count_of_the_missing_falls_as_they_are_found():
    early, late = (
        wordings(f"{n} {{people|}} {{missing|unaccounted for}} in Eastwick", 20) for n in (1200, 60)
    )
    summary = summarize(posts(stories("en", 10) + early + late[:4] + early[:3]))
    assert (mentions(summary, "1200"), mentions(summary, "60")) == (0, 1)


@pytest.mark.parametrize(
    ("language", "turn", "marker"),
    [
        ("en", "{The|} {old|} Mill Street bridge {has reopened|reopens} to {traffic|all cars}", "reopen"),
        ("zh", "{今天上午|目前|}青川大桥{已经|已|}恢复通车{，车辆无需绕行|}。", "恢复"),
    ],
)
def test_a_turn_in_a_story_gets_in_and_is_marked(language, turn, marker):
    old = posts(stories(language, 20))
    after = summarize(old + posts(wordings(turn, 11), start=100), previous=summarize(old).sentences)
    assert [marker in sentence.text for sentence in after.sentences if sentence.new] == [True]
    assert mentions(after, marker) == 1


def test_a_denial_is_no_repeat_of_the_claim():
    claims = posts(["The Eastwick dam has burst above the town"] * 20 + stories("en", 5))
    before = summarize(claims)
    denials = posts(["The Eastwick dam has not burst above the town"] * 20, start=100)
    after = summarize(claims + denials, previous=before.sentences)
    assert [sentence.text for sentence in after.sentences if sentence.new] == [denials[0].text]


def test_a_cut_off_sentence_is_never_quoted():
    cut = "The county engineer said that the northern levee beside the old brewery would probably fail by… https://t.co/a"
    assert not mentions(summarize(posts([cut] * 30 + stories("en", 3))), "levee")


def test_a_line_says_more_than_the_hashtag():
    texts = ["Eastwick river flood warning"] * 30 + stories("en", 5)
    assert mentions(summarize(posts(texts), hashtag="eastwick river flood warning"), "warning") == 0
    assert lines(summarize(texts[:3], hashtag="eastwick river flood warning")) == texts[:1]


@pytest.mark.parametrize("method", ["trlda", "paper"])
def test_length_in_sentences_or_in_words(method):
    window = posts(stories("en", 10) + chatter("en", 100))
    assert len(summarize(window, method=method, sentences=3).sentences) == 3
    assert 25 < len(" ".join(lines(summarize(window, method=method, words=40))).split()) <= 40
    assert len(summarize(window, method=method, words=300).sentences) > 10
    assert len(summarize(window, method=method, words=300, sentences=2).sentences) == 2
