"""A summary's first line, shortened with the help of the other wordings of its claim."""

from trlda.context.compression.fuse import compress_headline
from trlda.context.extra import require_extra
from trlda.context.results import Headline
from trlda.context.settings import CONTEXT_LANGUAGES
from trlda.summary import Summary

require_extra()

_MOST_WORDINGS = 12


def headline(summary: Summary) -> Headline | None:
    """The first line less a closing detail, or whole unless that is surely faithful. None without lines."""
    if not summary.sentences:
        return None
    top = summary.sentences[0]
    wordings = (top, *summary.lead_wordings)[:_MOST_WORDINGS]
    language = CONTEXT_LANGUAGES.get(summary.language)
    text, generated, sources = top.text, False, [top]
    if language and summary.lead_wordings:
        fused = compress_headline([wording.text for wording in wordings], language)
        text, generated, sources = fused.text, fused.generated, [wordings[at] for at in fused.sources]
    ids = dict.fromkeys(source.post_id for source in sources)
    return Headline(text=text, generated=generated, post_ids=tuple(filter(None, ids)))
