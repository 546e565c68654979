"""One sentence compressed from the posts around a summary's top sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from trlda.context.compression.fuse import compress_around
from trlda.context.cosine import cosine
from trlda.context.extra import require_extra
from trlda.context.morphology import match_key, shared_lexicon
from trlda.context.results import Headline
from trlda.context.settings import CONTEXT_LANGUAGES
from trlda.lang import Language
from trlda.post import Post
from trlda.summary import Summary
from trlda.text.cleaning import post_sentences
from trlda.text.markup import CUT

require_extra()

_POSTS_READ = 60
_SENTENCES = 12
_CHARACTERS_SCANNED = 1_000
_SIMILAR = 0.5
"""Stricter than for Wikipedia, since all posts of a hashtag share some words."""
_LENGTH = 0.8


def headline(posts: Sequence[Post], summary: Summary) -> Headline | None:
    """A fusion of the top sentence with those like it, or that sentence whole when no fusion is safe."""
    if not summary.sentences:
        return None
    top = summary.sentences[0]
    sentences = [(top.text, top.post_id)]
    if language := CONTEXT_LANGUAGES.get(summary.language):
        sentences += _neighbours(top.text, posts, language)
        fused = compress_around([text for text, _ in sentences], language, length=_LENGTH)
        if fused.generated:
            ids = dict.fromkeys(sentences[at][1] for at in fused.sources)
            return Headline(text=fused.text, post_ids=tuple(filter(None, ids)))
    return Headline(text=top.text, generated=False, post_ids=(top.post_id,) if top.post_id else ())


def _neighbours(top: str, posts: Sequence[Post], language: Language) -> list[tuple[str, str | None]]:
    """The differently worded sentences most like the top one, each with a post that says it."""
    terms = set(shared_lexicon(language).terms(top))
    seen = {match_key(top)}
    similar = []
    for post in _likely_posts(top, posts, language):
        for sentence in post_sentences(post.text):
            similarity = cosine(terms, set(shared_lexicon(language).terms(sentence)))
            if similarity > _SIMILAR and not sentence.endswith(CUT) and match_key(sentence) not in seen:
                seen.add(match_key(sentence))
                similar.append((similarity, sentence, post.id))
    similar.sort(key=lambda found: -found[0])
    return [(sentence, post_id) for _, sentence, post_id in similar[: _SENTENCES - 1]]


def _likely_posts(top: str, posts: Sequence[Post], language: Language) -> Iterator[Post]:
    """The few posts worth analysing, found by substring search. At most four have the same words."""
    words = shared_lexicon(language)
    wanted = [word for word in dict.fromkeys(words.words(top)) if not words.is_stop_word(word)]
    scored = []
    for post in posts:
        text = post.text[:_CHARACTERS_SCANNED].lower()
        shared = tuple(word for word in wanted if word in text)
        if 3 * len(shared) >= len(wanted):
            scored.append((shared, post))
    scored.sort(key=lambda found: -len(found[0]))
    copies: Counter[tuple[str, ...]] = Counter()
    for shared, post in scored:
        if copies[shared] < 4:
            copies[shared] += 1
            yield post
            if copies.total() == _POSTS_READ:
                return
