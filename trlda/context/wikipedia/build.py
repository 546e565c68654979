"""Builds one language's index beside the old one, and swaps it in when it is whole."""

import fcntl
import logging
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
import tantivy

from trlda.context.morphology import match_key, shared_lexicon
from trlda.context.settings import CONTEXT_LANGUAGES, context_language
from trlda.context.wikipedia.article import LONGEST_PAGE, Article, Redirect, is_navigation_page
from trlda.context.wikipedia.dumps import BadRow, DumpInfo, read_dump
from trlda.context.wikipedia.index_format import MANIFEST, VERSION, Manifest, schema
from trlda.context.wikipedia.names import names_of
from trlda.context.wikipedia.vectors import Sample, Vectors
from trlda.errors import UsageError
from trlda.files import require_file
from trlda.lang import Language
from trlda.settings import language_code
from trlda.text.detect_language import UNKNOWN, main_language

_LONGEST_LEAD = 6_000
_SEARCHED_BODY = 2_000
_WRITER_BYTES = 128_000_000
_REPORTED_ROWS = 20
_PAGES_TO_DETECT = 50
_CHARACTERS_TO_DETECT = 1_000

log = logging.getLogger(__name__)


@dataclass
class BuildCounts:
    """What a build found."""

    pages: int = 0
    redirects: int = 0
    bad_rows: int = 0
    first_problem: str = ""


def build_index(
    dumps: Sequence[str | Path],
    language: str,
    out: str | Path,
    *,
    vectors: Path | None = None,
    on_bytes: Callable[[int], None] | None = None,
) -> BuildCounts:
    """Replace one language of the index folder `out` with the pages of `dumps`.

    `vectors` is a fastText or word2vec file; without it, vectors are trained on a sample of the pages.
    `on_bytes` is told the size of each piece of a dump that is read.
    """
    rules = context_language(language)
    if not dumps:
        raise UsageError("No dump was given. Name at least one.")
    for dump in dumps:
        require_file(dump)
    given = Vectors.read(vectors, rules) if vectors else None
    with _new_build(Path(out) / rules.code) as build:
        sample = Sample()
        entries = (entry for dump in dumps for entry in _entries(dump, rules.code, on_bytes))
        counts = _write(entries, rules, build, sample)
        if not counts.pages:
            cause = counts.first_problem or "Give a dump of articles"
            raise UsageError(f"No article was found in {', '.join(map(str, dumps))}. {cause}.")
        (given or Vectors.train(sample)).save(build)
        (build / MANIFEST).write_bytes(msgspec.json.encode(Manifest(VERSION, build.name, counts.pages)))
    return counts


def _entries(
    dump: str | Path, language: str, on_bytes: Callable[[int], None] | None
) -> Iterator[Article | Redirect | BadRow]:
    """What a dump holds, unless its first pages show it to be in another language."""
    stated = language
    openings: list[str] = []
    for entry in read_dump(dump, on_bytes):
        if isinstance(entry, DumpInfo):
            stated = language_code(entry.language)
            continue
        if isinstance(entry, Article) and len(openings) < _PAGES_TO_DETECT:
            openings.append(f"{entry.lead} {entry.body[:_SEARCHED_BODY]}"[:_LONGEST_LEAD])
            if len(openings) == _PAGES_TO_DETECT:
                _require_language(dump, language, stated, openings)
        yield entry
    if len(openings) < _PAGES_TO_DETECT:
        _require_language(dump, language, stated, openings)


def _require_language(dump: str | Path, language: str, stated: str, openings: Sequence[str]) -> None:
    # Enough text overrules the header, which an extract often has from another dump.
    found = main_language(openings, language) if sum(map(len, openings)) >= _CHARACTERS_TO_DETECT else stated
    if found not in (language, UNKNOWN):
        remedy = f"Give --language {found}" if found in CONTEXT_LANGUAGES else f"Give a dump in {language}"
        raise UsageError(
            f"{dump} is in the language {found}, not {language}. {remedy}. No index was changed."
        )


@contextmanager
def _new_build(folder: Path) -> Iterator[Path]:
    """An empty folder. The manifest that the block writes there is published if the block succeeds."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"Another `trlda index` is writing {folder}. Wait for it to finish.") from None
        build = folder / f"build-{uuid.uuid4().hex}"
        build.mkdir()
        try:
            yield build
            for path in (*build.iterdir(), build):
                _sync(path)
        except BaseException:
            shutil.rmtree(build, ignore_errors=True)
            raise
        (build / MANIFEST).replace(folder / MANIFEST)
        _sync(folder)
        # Readers keep the files that they have open. This also clears what a killed build left.
        for old in folder.glob("build-" + "[0-9a-f]" * 32):
            if old != build:
                shutil.rmtree(old, ignore_errors=True)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _write(
    entries: Iterable[Article | Redirect | BadRow], language: Language, build: Path, sample: Sample
) -> BuildCounts:
    counts = BuildCounts()
    # One thread keeps pages in the dump's order, which is what breaks ties between scores.
    writer = tantivy.Index(schema(), str(build)).writer(_WRITER_BYTES, 1)
    try:
        for entry in entries:
            if isinstance(entry, BadRow):
                counts.bad_rows += 1
                counts.first_problem = counts.first_problem or entry.problem
                if counts.bad_rows <= _REPORTED_ROWS:
                    log.warning("Skipped: %s", entry.problem)
            elif isinstance(entry, Redirect):
                counts.redirects += 1
                writer.add_document(_document(entry.target.encode(), redirect_from=[match_key(entry.name)]))
            elif not is_navigation_page(entry):
                counts.pages += 1
                counts.redirects += len(entry.other_names)
                for document in _documents(entry, language, sample):
                    writer.add_document(document)
        writer.commit()
    finally:
        writer.wait_merging_threads()
    return counts


def _documents(article: Article, language: Language, sample: Sample) -> Iterator[tantivy.Document]:
    head = Article(article.title, article.lead[:_LONGEST_LEAD], "", article.other_names)
    terms = shared_lexicon(language).terms(f"{head.lead}\n{article.body[:_SEARCHED_BODY]}")
    sample.add(terms)
    yield _document(
        msgspec.json.encode(head),
        title=[head.title],
        name=names_of(head, language),
        title_terms=[" ".join(shared_lexicon(language).terms(head.title))],
        terms=[" ".join(terms)],
    )
    if article.body:
        yield _document(article.body[:LONGEST_PAGE].encode(), body_of=[head.title])


def _document(stored: bytes, **fields: Iterable[str]) -> tantivy.Document:
    document = tantivy.Document()
    document.add_bytes("stored", stored)
    for field, values in fields.items():
        for value in values:
            document.add_text(field, value)
    return document
