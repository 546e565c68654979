"""Wikitext to plain prose, with a HOLE wherever words could not be recovered."""

import mwparserfromhell
import regex
from mwparserfromhell.nodes import ExternalLink, Heading, HTMLEntity, Node, Tag, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from trlda.context.wikipedia.article import LONGEST_PAGE, Article, is_disambiguation_template
from trlda.context.wikipedia.prose import one_variant
from trlda.context.wikipedia.templates import HOLE, expand
from trlda.lang import any_word

_SECTION = "\x1e"
# Footnotes and comments are most of a page's markup, and cheaper to cut than to parse.
_NOTES = regex.compile(
    r"<!--.*?(?:-->|\Z)|<ref\b[^<>]*/>|<ref\b[^<>]*>(?:[^<]++|<(?!/?ref\b))*+</ref\s*>",
    regex.DOTALL | regex.IGNORECASE,
)
_TEMPLATE_NAME = regex.compile(r"\{\{([^{}|\n]{1,40})[|}]")
_NAMESPACE = regex.compile(
    rf"(?i:{any_word(lambda language: language.wiki.namespaces)})\s*:|[a-z]{{2,3}}(?:-[a-z]+)*:"
)
_DROPPED_TAGS = frozenset(["table", "gallery", "ref", "references", "timeline", "imagemap", "mapframe"])
_WORDLESS_TAGS = frozenset(["math", "chem", "ce", "score", "syntaxhighlight", "source", "sup", "hiero"])
_LIST_ITEM = "\x1f"
_ELIDED = any_word(lambda language: language.wiki.elided_articles)
# The apostrophe of `l'` stays.
_EMPHASIS = regex.compile(rf"(?<!\b{_ELIDED}(?=''''(?!')|'''[^'\n]{{1,80}}''(?!')))''+|__[A-Z]+__")


def to_article(title: str, wikitext: str) -> Article | None:
    """A page's prose, or None for a disambiguation page."""
    if any(map(is_disambiguation_template, _TEMPLATE_NAME.findall(wikitext))):
        return None
    source = _NOTES.sub("", wikitext)[: 2 * LONGEST_PAGE]
    try:
        text = _plain(mwparserfromhell.parse(source, skip_style_tags=True))
    except (mwparserfromhell.parser.ParserError, RecursionError):
        return None
    text = one_variant(_EMPHASIS.sub("", text))
    lead, _, body = text.partition(_SECTION)
    return Article(title, _paragraphs(lead), _paragraphs(body.replace(_SECTION, "\n")))


def _paragraphs(text: str) -> str:
    """Without list items, and without the templates that stand on lines of their own, such as infoboxes."""
    lines = (" ".join(line.split()) for line in text.split("\n") if _LIST_ITEM not in line)
    return "\n".join(line for line in lines if line.strip(HOLE + " "))


def _plain(code: Wikicode | None) -> str:
    return "".join(map(_node, code.nodes)) if code else ""


def _node(node: Node) -> str:
    match node:
        case Text():
            return str(node.value)
        case Wikilink():
            return "" if _NAMESPACE.match(str(node.title)) else _plain(node.text or node.title).lstrip(":")
        case Template():
            return _template(node)
        case Heading():
            return _SECTION
        case HTMLEntity():
            return str(node.normalize())
        case ExternalLink():
            return _plain(node.title) or HOLE
        case Tag():
            return _tag(node)
    return ""


def _template(template: Template) -> str:
    if "\n" in str(template.name):  # An infobox, which the lead may follow on the same line.
        return "\n"
    arguments = [_plain(each.value).strip() for each in template.params if not each.showkey]
    options = {str(each.name): str(each.value) for each in template.params if each.showkey}
    return expand(str(template.name).strip(), list(filter(None, arguments)), options)


def _tag(tag: Tag) -> str:
    name = str(tag.tag).lower()
    if name in ("li", "dd", "dt"):
        return _LIST_ITEM
    if name == "sup" and str(tag.contents) in ("2", "3"):
        return "²" if str(tag.contents) == "2" else "³"
    if name in _WORDLESS_TAGS:
        return HOLE
    return "" if name in _DROPPED_TAGS else " " if name == "br" else _plain(tag.contents)
