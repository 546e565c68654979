import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trlda.text.cleaning import clean, post_sentences, writers
from trlda.text.markup import CUT
from trlda.text.sentences import LONGEST_SPACED, split_sentences


@pytest.mark.parametrize(
    ("post", "sentences"),
    [
        (
            "RT @desk: Bridge closed &amp; road flooded https://t.co/a #flood #news",
            ["Bridge closed & road flooded"],
        ),
        ("@ann @bob Stay safe tonight 🙏🏽 via @desk", ["Stay safe tonight"]),
        ("#Eastwick bridge is closed, says @mayor today", ["Eastwick bridge is closed, says @mayor today"]),
        ("Heavy flooding in #Eastwick #flood #rain", ["Heavy flooding in Eastwick"]),
        ("#BREAKING: The bridge is closed | Daily Site", ["BREAKING: The bridge is closed | Daily Site"]),
        ("#WHO Clears New Vaccine", ["WHO Clears New Vaccine"]),
        ("@mayor says the bridge is closed (via @desk)", ["@mayor says the bridge is closed"]),
        ("C# and route #1 are not tags", ["C# and route #1 are not tags"]),
        ('He said "the bridge is closed :)', ["He said the bridge is closed"]),
        ("The bridge is closed. Read more: example.org/a", ["The bridge is closed."]),
        (
            "The bridge is closed. Engineers say th… https://t.co/a",
            ["The bridge is closed.", "Engineers say th…"],
        ),
        ("Engineers say that th... #flood https://t.co/a", ["Engineers say that th…"]),
        ("Donate to the fund at https://example.org", ["Donate to the fund at…"]),
        ("Well, that was close...", ["Well, that was close"]),
        ("Bridge \x1b[2J clo\u200bsed\u202e today", ["Bridge 2J closed today"]),
        ("今天是#国际博物馆日#，欢迎参观。L某某日报的微博视频", ["今天是国际博物馆日，欢迎参观。"]),
        ("#青川洪水#【青川大桥封闭】水位达到6.8米。O网页链接", ["青川大桥封闭", "水位达到6.8米。"]),
        ("【#青川洪水#】【 】大桥已经封闭[泪][泪]2青川·老城", ["青川洪水", "大桥已经封闭"]),
        ("#青川洪水#造成三人受伤#平安#", ["青川洪水造成三人受伤"]),
        ("回复@小王:注意安全啊//@小李:大桥已经封闭", ["注意安全啊", "大桥已经封闭"]),
        ("大桥已经封闭。工程师表示 ...展开全文c", ["大桥已经封闭。", "工程师表示 …"]),
        ("\ue627青川超话 大桥已经封闭收起全文d", ["大桥已经封闭"]),
        ("他说：“大桥封闭了。请大家绕行。”", ["他说：“大桥封闭了。请大家绕行。”"]),
        ("网传“大坝决堤。立即撤离。”警方表示不实。", ["网传“大坝决堤。立即撤离。”", "警方表示不实。"]),
        ("#洪水##辟谣#大坝已经决堤。", ["辟谣：大坝已经决堤。"]),
        ("The dam has burst. #fakenews #flood", ["The dam has burst. #fakenews"]),
        ("The dam has burst #fakery", ["The dam has burst"]),
        (
            "FAKE NEWS:\nThe dam has burst.\nDo not share it.",
            ["FAKE NEWS: The dam has burst.", "Do not share it."],
        ),
        ("The bridge is shut:\nhttps://example.org", ["The bridge is shut"]),
        ("Donate at https://example.org or call us today. #flood", ["Donate at…", "or call us today.…"]),
        ("I ❤️ the fire crews 🚒", ["I ❤️ the fire crews"]),
        ("RT is banned from today.", ["RT is banned from today."]),
        ("“@desk: The bridge is shut”", ["The bridge is shut"]),
        ("青川发生地震。@用户1426O青川县发生3.1级地震", ["青川发生地震。"]),
        ("@青川日报的记者说这里刚刚发生了一次3.1级地震", ["@青川日报的记者说这里刚刚发生了一次3.1级地震"]),
        ("《水来了！》今晚播出@小王 @小李", ["《水来了！》今晚播出"]),
        ("据@青川日报 报道，O型血告急", ["据@青川日报 报道，O型血告急"]),
        ("#青川洪水#也许明天就通车", ["也许明天就通车"]),
        (
            "青川大桥已经封闭" * 20,
            [("青川大桥已经封闭" * 20)[:140] + CUT, ("青川大桥已经封闭" * 20)[140:] + CUT],
        ),
        ("[ The bridge () is shut", ["The bridge is shut"]),
        ("1、大桥已经封闭。??", ["大桥已经封闭。"]),
    ],
)
def test_a_post_loses_its_markup_and_keeps_its_words(post, sentences):
    assert post_sentences(post) == sentences
    assert clean(post) == "\n".join(sentences)


@pytest.mark.parametrize(
    "post",
    [
        "Travellers must show a negative RT-PCR test before boarding.",
        "RT if you agree that the bridge should stay shut",
        "@police: The bridge is shut",
        "@mayor addresses the volunteers",
        "@ann & @bob open a shelter",
        "The first lorries are taking vaccine to 🇨🇦.",
        "🇬🇧 approves the vaccine",
        "The review gave the council response 👎👎👎 and the volunteers 👍",
        "❌ The dam has burst",
        "The first 🚒 has reached the school",
        "The dam has burst | Not confirmed",
        ">100 people are missing, and the injured number 300+",
        "-5 degrees in the shelter tonight",
        "沿线居民每天限量供水20L",
        "-5℃的夜里仍在搜救",
        "1、2号线全线停运",
        "遇难人数12→30",
        "@青川消防 已经到达现场",
        "@青川警方：大桥已经封闭",
        "大桥封闭了吗?",
        "微博正文里没有提到伤亡",
    ],
)
def test_words_that_look_like_markup_stay(post):
    assert post_sentences(post) == [post]


@pytest.mark.parametrize(
    ("post", "sentences"),
    [
        ("#news #LAPD: #LAX suspect is in custody", ["LAPD: LAX suspect is in custody"]),
        (".@user_9 resigns as mayor after the flood.", ["@user_9 resigns as mayor after the flood."]),
        ("#Hurricane #Ida nears the coast", ["Hurricane Ida nears the coast"]),
        ("#Eastwick County Orders Evacuation", ["Eastwick County Orders Evacuation"]),
        ("#北京地铁# 2号线全线停运", ["北京地铁 2号线全线停运"]),
        ("#青川警方#：大桥已经封闭", ["青川警方：大桥已经封闭"]),
        ("#青川县西北部5.5级地震#造成三人受伤", ["青川县西北部5.5级地震造成三人受伤"]),
        ("【网传】大坝已经决堤", ["网传：大坝已经决堤"]),
        ("【辟谣】【青川大坝已经决堤】", ["辟谣：青川大坝已经决堤"]),
        ("#辟谣##青川大坝决堤下游全部被淹#", ["辟谣：青川大坝决堤下游全部被淹"]),
        ("Toll is now 1️⃣2️⃣", ["Toll is now 12"]),
    ],
)
def test_a_sentence_keeps_its_subject_and_its_source(post, sentences):
    assert post_sentences(post) == sentences


@pytest.mark.parametrize(
    ("post", "sentences"),
    [
        (
            "#北京地铁# 微博正文@用户1 捐款100万元用于抢修。<br />工程队已经进场。",
            ["@用户1 捐款100万元用于抢修。", "工程队已经进场。"],
        ),
        (
            '<p>The <a href="/b">bridge</a> is shut</p><p>Use <the ferry> now</p>',
            ["The bridge is shut", "Use <the ferry> now"],
        ),
        ("1. Leave now\n2. Take water", ["Leave now", "Take water"]),
        ("The bridge is shut. #flood @ Eastwick, Ohio", ["The bridge is shut."]),
        ("The bridge is shut #flood 🇺🇸 → https://t.co/a", ["The bridge is shut"]),
        ("大桥已经封闭。青川日报的微博视频", ["大桥已经封闭。"]),
        ("大桥已经封闭_手机青川网 | 秒拍视频", ["大桥已经封闭"]),
        ("（2）大桥已经封闭→O网页链接", ["大桥已经封闭"]),
        ("#国际博物馆日#国际博物馆日定于五月", ["国际博物馆日定于五月"]),
        ("【#国际博物馆日#国际博物馆日定于五月】", ["国际博物馆日定于五月"]),
        ("#新闻发布会#发布会已经结束", ["发布会已经结束"]),
        ("@user1 試合が面白すぎる", ["試合が面白すぎる"]),
    ],
)
def test_litter_is_dropped(post, sentences):
    assert post_sentences(post) == sentences


@pytest.mark.parametrize(
    ("post", "sentences"),
    [
        ("#青川地震已致46人遇难#愿大家平安", ["青川地震已致46人遇难", "愿大家平安"]),
        ("#青川地震已致46人遇难#【青川地震已致46人遇难】", ["青川地震已致46人遇难"]),
        ("#青川地震##iPhone发布会直播#愿大家平安", ["愿大家平安"]),
    ],
)
def test_a_long_topic_is_a_sentence_of_its_own(post, sentences):
    assert post_sentences(post) == sentences


@pytest.mark.parametrize(
    ("post", "quotable"),
    [
        ("大坝已经决堤?", []),
        ("大桥已经封闭。（青川日报）", ["大桥已经封闭。"]),
        ("如果今晚继续下雨，" + "水位就会继续上涨，" * 16 + "大坝就会决堤。", []),
        ("The dam has burst and the town is flooded - that is a hoax, says the ma… https://t.co/a", []),
        (
            "网传“水位很高。" + "大坝已经决堤而且下游的村庄全部被淹。" * 4 + "快跑。”警方表示不实。",
            ["网传水位很高。", "警方表示不实。"],
        ),
    ],
)
def test_what_would_mislead_by_itself_is_evidence_but_not_quotable(post, quotable):
    sentences = post_sentences(post)
    assert [sentence for sentence in sentences if not sentence.endswith(CUT)] == quotable
    assert len(sentences) > len(quotable)


@pytest.mark.parametrize(
    ("post", "written"),
    [
        ("RT @desk: The bridge is shut", {"The bridge is shut": "desk"}),
        ("So sad RT @ann: RT @desk: It is shut", {"So sad": None, "It is shut": "desk"}),
        ("RT @ann: So sad MT @desk It is shut", {"So sad": "ann", "It is shut": "desk"}),
        (
            "“@desk: The “old” bridge is shut” Not true",
            {"The “old” bridge is shut": "desk", "Not true": None},
        ),
        ('RT @ann: "@desk: It is shut" Not true', {"It is shut": "desk", "Not true": "ann"}),
        ("RT: The bridge is shut", {"The bridge is shut": ""}),
        (
            "注意安全//@小李:是真的。快走吧http://t.cn/a//@青川-发布：大桥封闭",
            {"注意安全": None, "是真的。": "小李", "大桥封闭": "青川-发布"},
        ),
        ("//@小李:注意安全//【大桥已经封闭】", {"注意安全": "小李", "大桥已经封闭": ""}),
    ],
)
def test_relayed_sentences_name_their_writer(post, written):
    assert dict(zip(post_sentences(post), writers(post), strict=True)) == written


@pytest.mark.parametrize(
    "post",
    ["The bridge is shut", "Please RT: the bridge is shut", "Ask @desk about the RT-PCR test", "Sad RT @a:"],
)
def test_a_post_of_the_posters_own_words_has_no_writers(post):
    assert writers(post) == ()


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee of the U.S. Navy came on Jan. 5 at 3 p.m. EST.", "It cost $1.5 million!", "Why?"],
        ["El Sr. Díaz llegó.", "¿Cuándo?"],
        ["J. K. Smith wrote it in 1990.", "She left."],
        ["5.18是博物馆日。", "真的吗？！", "他说“好”。"],
    ],
)
def test_numbers_dates_and_abbreviations_are_not_split(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


PIECES = [
    *'#＃@[]【】()（）“”"《》 \n\r\t.…。！?:/|LO2aZ9é中文の😀\u200b\x00\x02\x03\ud800\ue627',
    *(
        "http://",
        "t.co/x",
        "RT ",
        "RT @a: ",
        "“@b: ",
        "<br>",
        "👍",
        "//@",
        "展开全文",
        "的微博视频",
        "&amp;",
        "&#0;",
        "...",
        " via ",
        " the ",
        "回复",
        "#fakenews",
        "#辟谣#",
    ),
]


@settings(derandomize=True, deadline=None, max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text())
def test_any_text_gives_printable_stretches_of_itself(post):
    assert len(writers(post)) in (0, len(post_sentences(post)))
    for sentence in post_sentences(post):
        assert sentence == sentence.strip()
        assert not any(unicodedata.category(character) in ("Cc", "Cs") for character in sentence)
        assert sentence.count("【") == sentence.count("】")
        assert sentence.count("“") == sentence.count("”")
        rest = iter(post)
        assert "&" in post or all(character in rest for character in sentence if character.isalnum())


@pytest.mark.parametrize("tail", ["", "中文"])
@pytest.mark.parametrize(
    "piece",
    [
        "word ",
        "a",
        "http://t.co/a",
        "a.bc/",
        "#",
        "#a ",
        "#中#",
        "[",
        "【",
        "()",
        "(",
        "@a ",
        ".",
        "L",
        "2",
        " ",
        "中",
    ],
)
def test_the_largest_posts_give_sentences_of_readable_length(piece, tail):
    sentences = post_sentences(tail + piece * (100_000 // len(piece)))
    assert all(len(sentence.rstrip(CUT)) <= LONGEST_SPACED for sentence in sentences)
