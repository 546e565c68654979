"""Which column of a table, or key of a flat JSON object, holds what."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from trlda.formats.options import ReadOptions
from trlda.formats.platforms import PLATFORMS
from trlda.formats.platforms.platform import Platform
from trlda.formats.values import plain
from trlda.post import Post

# For each role the likeliest name comes first. Names are compared in the form that `plain` gives.
_NAMES = {
    "text": "微博正文 微博内容 正文 notetweettext extendedtweetfulltext fulltext text rawcontent"
    " tweettext tweetcontent originaltweet tweet content posttext postcontent statustext 博文内容 博文"
    " 内容 文本 文本内容 评论内容 发布内容 微博 內容 本文 tweets post message body caption comment"
    " review texto texte contenido contenu conteúdo conteudo mensaje mensagem mensajes mensagens postagem"
    " publicación publicacion publicação publicacao tuit tuíte comentario comentário commentaire"
    " 推文内容 推文 帖子内容 消息内容",
    "id": "commentid 评论id idstr tweetid statusid postid noteid weiboid 微博id mid id rid 编号 序号",
    "time": "完整日期 fullcreatedat createdatetime createdat 发布时间 发布日期 publishtime publishedat"
    " published postedat tweetcreated tweetcreatedat tweetdate tweettime tweetat postdate posttime"
    " datetime date timestamp createtime createdtime created createdutc time 日期 时间 创建时间 發布時間"
    " 發佈時間 fecha data datum",
    "clock": "time 时间 hora heure",
    "zone": "timezone",
    "author": "author screenname userscreenname authorusername username userusername accountacct acct"
    " handle 用户昵称 用户名称 用户名 昵称 博主昵称 博主 作者 发布者 nickname usernickname authorname"
    " user account 用户 autor auteur usuario usuário utilisateur",
    "user_id": "userid 用户id authorid uid creatorhash",
    "hashtags": "hashtags entitieshashtags hashtag 话题",
    "language": "language lang tweetlanguage 语言 idioma langue",
    "url": "url tweeturl statusurl posturl noteurl permalink tweetlink link 微博链接 微博url 链接",
    "source": "source",
    "visibility": "visibility",
    "repost_of": "repostof referencedtweetsretweetedid"
    " retweetedtweetid retweetedstatusid retweetstatusid retweetid 源微博id",
    "original": "源微博正文 retweettext",
    "original_author": "originalauthor",
    "original_time": "originalcreatedat",
    "deleted": "deleted",
    "edited": "edited",
    "edited_at": "editedat",
    "quotable": "quotable",
    "original_author_id": "originalauthorid",
    "canonical_id": "canonicalid",
    # Only the platforms have names for these.
    "short_id": "",  # A second id, as used in links
    "community": "",  # The group that a post is in, which counts as one of its hashtags
    "private": "",  # Marks a post that is not public
    "warning": "",  # Marks one that may not be quoted
    "escaped_newlines": "",  # Any column that shows that the text has `\n` for a line break
}
_OWN_RECORD = frozenset(
    "schema id text createdat author hashtags language url source repostof edited editedat deleted"
    " originalauthor originalcreatedat quotable authorid originalauthorid canonicalid".split()
)
_COMMENT = re.compile("comm?ent|评论")
_HAN = re.compile("[\u4e00-\u9fff]")


def _ranks() -> dict[str, dict[str, int]]:
    """For each role, the rank of each name. The platforms' own names follow the shared ones."""
    ranks: dict[str, dict[str, int]] = {}
    for known in (_NAMES, *(platform.tables.column_names for platform in PLATFORMS.values())):
        for role, names in known.items():
            ranked = ranks.setdefault(role, {})
            for name in names.split():
                ranked.setdefault(name, len(ranked))
    return ranks


_RANKS = _ranks()
_KNOWN_NAMES = {name for ranks in _RANKS.values() for name in ranks}


class Layout(NamedTuple):
    """What a set of column names says about its rows."""

    columns: dict[str, tuple[str, ...]]
    """For each role that is present, its columns, the likeliest first."""
    platform: Platform | None
    """The platform whose export it is, if a column name tells."""
    chinese: bool
    """Whether the text's column has a Chinese name, so that times are Beijing's."""
    own: bool
    """Whether every name is one of the post record's."""
    exact: bool
    """Whether every column that has a role is spelled as in the post record. The others can be ignored."""


def layout_of(names: tuple[str, ...], options: ReadOptions) -> Layout:
    """The layout of a header, or of an object's keys."""
    small = len(names) <= 200 and sum(map(len, names)) <= 4_000
    return (_layout if small else _layout.__wrapped__)(names, options)


def listed(names: Iterable[str]) -> str:
    """Column names for a message. Anything as long as a sentence is cut, since it may be a post."""
    shown = [repr(name if len(name) <= 24 else name[:12] + "…") for name in names if name]
    return ", ".join(shown[:60]) + (", …" if len(shown) > 60 else "") or "none"


@lru_cache(maxsize=256)
def _layout(names: tuple[str, ...], options: ReadOptions) -> Layout:
    plains = {name: plain(name) for name in names if len(name) <= 200}
    # Of `id` and MongoDB's `_id`, the shorter comes first.
    by_length = sorted((name for name in plains if plains[name] in _KNOWN_NAMES), key=len)
    columns = {
        role: tuple(
            sorted(
                (name for name in by_length if plains[name] in ranks), key=lambda name: ranks[plains[name]]
            )
        )
        for role, ranks in _RANKS.items()
    }
    if columns["text"] and _COMMENT.match(plains[columns["text"][0]]):
        # The id of the post commented on is the same for all its comments.
        columns["id"] = tuple(
            name for name in columns["id"] if plains[name] == "id" or _COMMENT.match(plains[name])
        )
        columns["short_id"] = columns["url"] = ()
    for role, wanted in options.named_fields.items():
        alike = (name for name, key in plains.items() if key == plain(wanted))
        columns[role] = (wanted,) if wanted in names else tuple(alike)
    # A blank `full_text` falls back on `text`, but on no other column, such as `comment`.
    columns["text"] = columns["text"][:1] + tuple(
        name for name in columns["text"][1:] if plains[name] == "text"
    )
    seen = set(plains.values())
    return Layout(
        {role: found for role, found in columns.items() if found},
        _platform_of(seen),
        any(_HAN.search(name) for name in columns["text"]),
        # X's exports have `author_id` without `author`, and their `source` is the app that posted.
        all(name in _OWN_RECORD or not name.strip("0123456789") for name in seen)
        and ("author" in seen or "authorid" not in seen),
        all(name in Post.__struct_fields__ for found in columns.values() for name in found),
    )


def _platform_of(names: set[str]) -> Platform | None:
    for platform in PLATFORMS.values():
        if (telltale := platform.tables.telltale_column) and any(map(telltale.fullmatch, names)):
            return platform
    return None
