"""Reads the index. An edition is the Wikipedia of one language."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import msgspec
from tantivy import Index, Occur, Query

from trlda.context.results import Page
from trlda.context.settings import CONTEXT_LANGUAGES
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.index_format import MANIFEST, read_manifest
from trlda.context.wikipedia.vectors import Vectors
from trlda.errors import UsageError
from trlda.lang import get_language

_TITLE_BOOST = 2.0
_NAMESAKES = 6


class Edition:
    """One language's pages, as they were when it was opened.

    Terms are those of `shared_lexicon`. Opening raises UsageError if the index is damaged or of another
    format version.
    """

    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        self.language = get_language(folder.name)
        self.pages = manifest.pages
        try:
            index = Index.open(str(folder / manifest.build))
            index.config_reader("manual")
            self._searcher = index.searcher()
            self.vectors = Vectors.load(folder / manifest.build)
        except (ValueError, OSError, EOFError) as error:
            raise UsageError(
                f"The index {folder} is damaged ({error}). Build it again with `trlda index`."
            ) from None
        self._schema = index.schema

    def search(self, weights: Mapping[str, float], limit: int) -> list[tuple[float, Article]]:
        """The pages with the best BM25 scores for some weighted terms. They come without bodies."""
        return [(score, _article(stored)) for score, stored in self._hits(self._any_of(weights), limit)]

    def named(self, key: str, weights: Mapping[str, float]) -> list[tuple[Article, bool]]:
        """A few pages that have a name, those that fit the terms first. True marks a redirect's page."""
        found = []
        if self._searcher.doc_freq("name", key):
            query = Query.boolean_query(
                [(Occur.Must, self._term("name", key)), (Occur.Should, self._any_of(weights))]
            )
            found = [(_article(stored), False) for _, stored in self._hits(query, _NAMESAKES)]
        if self._searcher.doc_freq("redirect_from", key):
            for _, target in self._hits(self._term("redirect_from", key), _NAMESAKES):
                if article := self.article(target.decode()):
                    found.append((article, True))
        return found

    def article(self, title: str) -> Article | None:
        """The page of exactly this title, without its body."""
        return next((_article(stored) for _, stored in self._hits(self._term("title", title), 1)), None)

    def body(self, title: str) -> str:
        """What follows a page's lead."""
        return "".join(stored.decode() for _, stored in self._hits(self._term("body_of", title), 1))

    def pages_with(self, terms: Sequence[str]) -> int:
        """How many pages have these terms in a row."""
        if len(terms) < 2:
            return sum(self._searcher.doc_freq("terms", term) for term in terms)
        phrase = Query.phrase_query(self._schema, "terms", list(terms))
        return int(self._searcher.search(phrase, 1).count)  # type: ignore[attr-defined]

    def credit(self, title: str) -> Page:
        """A page's title with its address."""
        path = quote(title.replace(" ", "_"), "")
        return Page(title, f"https://{self.language.code}.wikipedia.org/wiki/{path}")

    def _any_of(self, weights: Mapping[str, float]) -> Query:
        # Term queries, since the query parser raises on a post's punctuation.
        return Query.boolean_query(
            [
                (Occur.Should, Query.boost_query(self._term(field, term), weight * boost))
                for term, weight in weights.items()
                for field, boost in (("terms", 1.0), ("title_terms", _TITLE_BOOST))
            ]
        )

    def _term(self, field: str, value: str) -> Query:
        return Query.term_query(self._schema, field, value, "freq" if field.endswith("terms") else "basic")

    def _hits(self, query: Query, limit: int) -> Iterable[tuple[float, bytes]]:
        hits = self._searcher.search(query, limit, count=False).hits
        return [(score, bytes(self._searcher.doc(address)["stored"][0])) for score, address in hits]


def open_editions(index_dir: Path) -> dict[str, Edition]:
    """Every language of an index folder."""
    editions = {
        code: Edition(index_dir / code)
        for code in CONTEXT_LANGUAGES
        if (index_dir / code / MANIFEST).is_file()
    }
    if not editions:
        raise UsageError(
            f"There is no index in {index_dir}. Build one with `trlda index DUMP --language en --out DIR`."
        )
    return editions


def _article(stored: bytes) -> Article:
    return msgspec.json.decode(stored, type=Article)
