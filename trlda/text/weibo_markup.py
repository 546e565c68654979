"""Removes what Weibo's pages add to a post: emoticons, and the labels of links, videos and places."""

import re

from trlda.text.scripts import HAN

FULL_TEXT = "全文"
"""The label of the link to the rest of a post that Weibo cut short."""

_EMOTICON = re.compile(rf"\[(?:[{HAN}A-Za-z]{{1,8}}|[a-z0-9]{{1,5}}[{HAN}]{{1,6}}|/cp)\]")
_READ_MORE = re.compile(r"(?:\.{3}|…{1,2})? {0,3}展开(?:全文c?|c)|(?:\.{3}|…) {0,3}全文[:：]?")
# Weibo draws its icons with letters in a special font: L a video, O a link, 2 a place.
# Each pattern is tried only on a post that has the hint before it. One character is found fastest.
_LABELS = tuple(
    (hint, re.compile(pattern, re.MULTILINE))
    for hint, pattern in (
        ("复", r"回复(?:\s?@[^\s:：]{1,30}\s?[:：]|[:：](?<![^\n]...))"),
        (
            "L",
            r"L(?<![A-Za-z]L)(?:[^\s，。！？#]{0,30}?(?:微博|秒拍|酷燃)(?:视频|直播)|(?<!\wL) ?\.{0,3} *$)",
        ),
        ("博视频", r"(?<![^\s，。！？#])[^\s，。！？#]{1,30}的微博视频"),
        ("拍视频", r"(?<![^\s，。！？#])(?:[^\s，。！？#]{1,30}的秒拍视频|秒拍视频 *$)"),
        ("微博正文", rf"(?<![{HAN}])微博正文(?![里中的])[:：]?"),
        ("_", rf"_(?:[{HAN}]{{2,6}}_)*[{HAN}]{{2,6}}网(?!\w)"),
        ("链", "O?网页链接"),
        ("O", rf"O(?<![A-Za-z]O)(?:(?<![0-9]O)|(?<=[0-9]{{3}}O))(?![型血])[{HAN}【《“][^\s#]{{0,60}}"),
        ("·", rf"2(?<![0-9A-Za-z.第]2)[{HAN}]{{2,8}}·[^\s#，。]{{1,30}}"),
        ("|", r" \|[^\s|]{1,30}(?: ?\.{3})?(?= {0,9}$)"),
        ("收", "收起(?:全文d?|d)"),
        ("微博", "转发微博|轉發微博"),
        ("图", r"查看图片|分享图片|\[?组图共\d+张\]?|原图$|显示地图"),
        ("享", "分享视频"),
        ("（", r"（(?:分享自|来自|via|来源|记者|图源)[^（）]{0,40}）"),
        ("(", r"\((?:分享自|来自|via|来源|记者|图源)[^()]{0,40}\)"),
        ("我在", "我在(?:这里)?[:：]"),
        ("章", "发布了头条文章[:：]"),
        ("$", r"\$[^\s$]{1,12} ?[A-Za-z]{0,2}\d{5,6}\$"),
    )
)
_SUPER_TOPIC = re.compile(r"\ue627[^\s#]{1,32}?(?:超话|(?=\s))")


def strip_super_topics(text: str) -> str:
    """Replace each super-topic, which is an icon and a name, with a line break."""
    return _SUPER_TOPIC.sub("\n", text) if "\ue627" in text else text


def strip_labels(text: str, cut: str) -> str:
    """Replace emoticons with a space, and labels with a line break. `cut` marks where a post was cut off."""
    if "[" in text:
        text = _EMOTICON.sub(" ", text.replace("[超话]", ""))
    if FULL_TEXT in text or "展开c" in text:
        text = _READ_MORE.sub(cut + "\n", text)
    for hint, pattern in _LABELS:
        if hint in text:
            text = pattern.sub("\n", text)
    return text
