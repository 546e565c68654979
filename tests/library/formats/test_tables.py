from datetime import UTC, datetime

import pytest

from tests.library.formats.dumps import bad_places, posts, read, texts
from trlda.errors import UsageError
from trlda.formats.platforms.weibo import id_from_bid


def identities(events):
    return [(post.source, post.id) for post in posts(events)]


@pytest.mark.parametrize("name", ["t.csv", "t"])
def test_without_a_text_column_the_error_lists_the_columns(name, save):
    with pytest.raises(UsageError, match=r"'who', 'said'.*--text-field"):
        read(save(name, "who,said\na,hello\n"))


def test_columns_can_be_named(save):
    path = save("t.csv", "Key,Who,Said,When,text\nk1,a,hello,2020-05-18 12:00,no\n")
    fields = {"text_field": "said", "id_field": "Key", "author_field": "who", "time_field": "when"}
    (post,) = read(path, **fields, timezone="Europe/Paris")
    assert (post.text, post.id, post.author) == ("hello", "k1", "a")
    assert post.created_at == datetime(2020, 5, 18, 10, tzinfo=UTC)
    with pytest.raises(UsageError, match="no column 'day' for --time-field"):
        read(path, time_field="day")


def test_a_table_without_a_header_is_read_by_number(save):
    assert texts(read(save("t.csv", '0,a,"one, two"\n4,b,three\n'), text_field="3")) == ["one, two", "three"]


def test_a_nested_key_can_be_named(save):
    assert texts(read(save("t.jsonl", '{"note": {"words": "hello"}}\n'), text_field="note.words")) == [
        "hello"
    ]


def test_a_bad_row_is_reported_with_its_line_and_the_rest_is_read(save):
    events = read(
        save("t.csv", 'id,text,n\n1,"two\nlines",0\n2,too,many,cells\n3,"open, shut,0\n4,"last",0\n')
    )
    assert (texts(events), bad_places(events)) == (["two\nlines", "last"], ["line 4", "line 5"])


def test_stray_quotes_do_not_swallow_the_rows_between_them(save):
    path = save("t.tsv", 'id\ttext\n1\t"open\n2\tbetween\n3\tshut"\n')
    assert texts(read(path)) == ['"open', "between", 'shut"']


def test_commas_typed_in_the_last_column_stay_in_the_text(save):
    assert texts(read(save("t.csv", "id,text\n1,rain, wind, and hail\n"))) == ["rain, wind, and hail"]


@pytest.mark.parametrize("id", ["4.81E+15", '"4,81E+15"', "1250000000000010000", "n/a", "", "7"])
def test_a_ruined_or_repeated_id_never_merges_different_posts(id, save):
    assert len(set(identities(read(save("t.csv", f"id,text\n{id},one\n{id},two\n{id},three\n"))))) == 3


def test_a_ruined_id_is_recovered_from_the_link_or_the_bid(save):
    link = "tweet_id,text,url\n1.25E+18,one,https://twitter.com/a/status/1250000000000012345\n"
    assert identities(read(save("x.csv", link))) == [("x", "1250000000000012345")]
    assert id_from_bid("z0JH2lOMb") == "3501756485200075"
    bid = "id,bid,微博正文\n3.5E+15,z0JH2lOMb,一\n"
    assert identities(read(save("w.csv", bid))) == [("weibo", "3501756485200075")]


def test_comments_do_not_take_the_id_of_their_post(save):
    path = save("t.csv", "微博id,评论内容\n4505000000000001,一\n4505000000000001,二\n")
    assert len(set(identities(read(path)))) == 2


@pytest.mark.parametrize(
    "layout",
    ["id,text\n1,{}\n2,same\n", "{}\nsame\n", '{{"id": 1, "text": "{}"}}\n{{"id": 2, "text": "same"}}\n'],
)
def test_row_numbers_of_different_files_never_collide(layout, save):
    first, second = save("a", layout.format("one")), save("b", layout.format("two"))
    assert len(set(identities(read(first, second)))) == 4
    assert len(set(identities(read(first, first)))) == 2


def test_identical_lines_are_different_posts(save):
    assert len(set(identities(read(save("t.txt", "same\nsame\n"))))) == 2


def test_a_later_row_settles_whether_the_day_comes_first(save):
    days = [
        post.created_at.date().isoformat()
        for post in read(save("t.csv", "text,date\na,01/02/2024\nb,13/02/2024\n"))
    ]
    assert days == ["2024-02-01", "2024-02-13"]


def test_an_ambiguous_date_is_left_out_with_its_remedy(save, caplog):
    caplog.set_level("WARNING")
    path = save("t.csv", "text,date\na,01/02/2024\n")
    assert read(path)[0].created_at is None
    assert "line 2" in caplog.text and "--date-order" in caplog.text
    assert read(path, date_order="month-first")[0].created_at == datetime(2024, 1, 2, tzinfo=UTC)


def test_date_time_and_zone_may_be_three_columns(save):
    path = save(
        "t.csv", "created_at,date,time,timezone,tweet\n2020-05-18 16:30:00 IST,2020-05-18,16:30:00,+0530,a\n"
    )
    assert read(path)[0].created_at == datetime(2020, 5, 18, 11, tzinfo=UTC)


@pytest.mark.parametrize(
    "cell", ["['a', 'b']", "a, b", "#a #b", "#a##b#", "a|b", "[{'text': 'a', 'indices': [0]}, {'text': 'b'}]"]
)
def test_spellings_of_a_list_of_hashtags(cell, save):
    assert read(save("t.csv", f'text,hashtags\nwords,"{cell}"\n'))[0].hashtags == ("a", "b")


def test_python_objects_printed_into_cells(save):
    (post,) = read(save("t.csv", "user,tweet\n\"{'username': 'a', 'id': 5}\",b'caf\\xc3\\xa9'\n"))
    assert (post.author, post.text) == ("a", "café")


def test_a_table_of_statuses_keeps_private_ones_out(save):
    assert texts(read(save("t.csv", "content,visibility\n<p>open</p>,public\n<p>shut</p>,Private\n"))) == [
        "open"
    ]


@pytest.mark.parametrize("column", ["Mensagem", "Mensaje", "Commentaire", "Publicação", "推文"])
def test_text_columns_in_each_language(column, save):
    assert texts(read(save("t.csv", f"Data;{column}\n2024-04-03;olá\n"))) == ["olá"]


def test_a_spreadsheets_error_is_a_bad_row_and_never_a_hashtag(save):
    events = read(save("t.csv", "text,hashtags\n#NAME?,\n#VALUE!,\n#¿NOMBRE?,\n#YES!,#NAME?\n"))
    assert bad_places(events) == ["line 2", "line 3", "line 4"]
    assert [(post.text, post.hashtags) for post in posts(events)] == [("#YES!", None)]


@pytest.mark.parametrize(
    ("content", "options", "warnings"),
    [
        ("date,text\nhier,a\nhier,b\n", {}, ["column 'date', which begins with 'hier'"]),
        ("date,text\nhier,a\n2024-04-03,b\n", {}, []),
        ("date,text\n,a\n", {}, []),
        ("date,text\n01/02/2024,a\n", {}, ["--date-order"]),
        ('{"text": "a", "when": "hier"}\n' * 2, {"time_field": "when"}, ["--time-field 'when'"]),
        ('{"text": "a"}\n', {}, []),
    ],
)
def test_times_that_all_go_unread_get_one_warning(content, options, warnings, save, caplog):
    caplog.set_level("WARNING")
    read(save("t", content), **options)
    assert all(part in message for part, message in zip(warnings, caplog.messages, strict=True))


@pytest.mark.parametrize(
    "reply",
    [
        '{"title": "Too Many Requests", "status": 429, "detail": "Too Many Requests", "type": "about:blank"}',
        '{"errors": [{"code": 88, "message": "Rate limit exceeded"}]}',
        '{"error": "RateLimitExceeded", "message": "Rate Limit Exceeded"}',
    ],
)
def test_an_apis_error_reply_is_named_as_such(reply, save):
    post, bad = read(save("t.jsonl", f'{{"message": "hello", "status": 200}}\n{reply}\n'))
    assert post.text == "hello"
    assert "error reply" in bad.detail
    assert "--text-field" not in bad.detail


def test_shift_jis_is_told_from_gb18030(tmp_path):
    text = "今日は東京で地震がありました。電車が止まっています。 #地震"
    (tmp_path / "t.csv").write_text(f"id,text\n1,{text}\n", "shift_jis")
    assert texts(read(tmp_path / "t.csv")) == [text]
