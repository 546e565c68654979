"""Opens a file as people save it: compressed or not, in any of the usual encodings."""

import codecs
import io
import lzma
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple, TextIO, cast

from trlda.errors import UsageError

STANDARD_INPUT = "-"
HEAD_BYTES = 1 << 20
"""How much of a file is looked at to name its encoding and its format."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252", "cp932"]
_BZIP2 = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)")
_ZSTD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")


class DamagedFile(UsageError):
    """A compressed file stops short or is corrupt. What came before the damage has been read."""


class Opened(NamedTuple):
    """A file's bytes after decompression."""

    name: str
    stream: IO[bytes]
    head: bytes
    """The first bytes, which `stream` still holds. Of a pipe, only those that had already arrived."""
    live: bool
    """Whether this is a pipe or a terminal, where reading ahead may mean waiting."""


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The whole text of a small file."""
    with open_text(path, encoding) as text:
        return text.read()


@contextmanager
def open_text(path: str | Path, encoding: str | None = None) -> Iterator[TextIO]:
    """A file's text, with `\\n` for every line ending. Bytes that are not text raise UsageError."""
    with open_bytes(path) as opened:
        text = as_text(opened, encoding)
        try:
            yield text
        except UnicodeDecodeError as error:
            raise UsageError(f"{opened.name} is not {error.encoding} text; save it as UTF-8") from None


@contextmanager
def open_bytes(path: str | Path, on_bytes: Callable[[int], None] | None = None) -> Iterator[Opened]:
    """Opens a file, or standard input for `-`, and undoes gzip, bzip2, xz or zstd whatever its name.

    `on_bytes` is told the size of each piece read, before decompression.
    """
    with ExitStack() as stack:
        if str(path) == STANDARD_INPUT:
            # Not sys.stdin itself: Python aborts if it exits while a thread is waiting in that.
            name, file = "standard input", stack.enter_context(open(sys.stdin.fileno(), "rb", closefd=False))
        else:
            require_file(path)
            name, file = str(path), stack.enter_context(Path(path).open("rb"))
        opened = look_into(name, file, live=not file.seekable(), on_bytes=on_bytes)
        if unpacked := _unpacked(opened):
            opened = look_into(name, stack.enter_context(unpacked), live=opened.live)
        yield opened


def require_file(path: str | Path) -> None:
    """Raises UsageError unless there is something to read at `path`."""
    if str(path) == STANDARD_INPUT:
        return
    if Path(path).is_dir():
        raise UsageError(f"{path} is a folder; name the files in it")
    if not Path(path).exists():
        raise UsageError(f"{path} does not exist; check the path")


def look_into(
    name: str, file: IO[bytes], *, live: bool, on_bytes: Callable[[int], None] | None = None
) -> Opened:
    """Reads the head of an open file without using it up."""
    source = _Source(name, file, on_bytes)
    head = source.look_ahead(live)
    return Opened(name, io.BufferedReader(source, 1 << 16), head, live)


def as_text(opened: Opened, encoding: str | None = None, errors: str = "strict") -> TextIO:
    """Decodes an opened file, in the encoding that its head suggests unless one is given."""
    return io.TextIOWrapper(opened.stream, encoding_of(opened, encoding), errors)


def encoding_of(opened: Opened, encoding: str | None = None) -> str:
    """The codec for a file: UTF-8, UTF-16, GB18030, Windows-1252 or Shift JIS, or else the one given."""
    if encoding is None and not _is_utf8(opened.head):
        from charset_normalizer import from_bytes

        match = from_bytes(_whole_lines(opened.head), cp_isolation=_ENCODINGS, threshold=1.0).best()
        encoding = match.encoding if match else None
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise UsageError(f"encoding {encoding!r} is unknown; try utf-8, utf-16, gb18030 or cp1252") from None
    codec = codecs.lookup(encoding or "utf-8").name
    return "utf-8-sig" if codec == "utf-8" else codec


def _is_utf8(head: bytes) -> bool:
    """True also with a few damaged bytes, which must not turn every other line into another encoding."""
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
    damaged = text.count("\ufffd") - head.count("\ufffd".encode())
    valid = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return valid >= 2 * damaged and head.count(0) * 50 <= len(head)


def _whole_lines(head: bytes) -> bytes:
    """The head without a last character that may have been cut in two."""
    end = head.rfind(b"\n") + 1 or len(head)
    return head[: end - end % 2 if 0 in head else end] if len(head) >= 4096 else head


def _unpacked(opened: Opened) -> IO[bytes] | None:
    if opened.head.startswith(b"\x1f\x8b"):
        import gzip

        return cast(IO[bytes], gzip.open(opened.stream))
    if _BZIP2.match(opened.head):
        import bz2

        return bz2.open(opened.stream)
    if opened.head.startswith(b"\xfd7zXZ\0"):
        return lzma.open(opened.stream)
    if _ZSTD.match(opened.head):
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        return cast(
            IO[bytes], zstd.open(opened.stream, options={zstd.DecompressionParameter.window_log_max: 31})
        )
    return None


class _Source(io.RawIOBase):
    """A raw stream that returns what has arrived without waiting for more, and can peek at its head."""

    def __init__(self, name: str, file: Any, on_bytes: Callable[[int], None] | None) -> None:
        self._name, self._file, self._on_bytes = name, file, on_bytes
        self._ahead = io.BytesIO()
        self._damage: DamagedFile | None = None

    def readable(self) -> bool:
        return True

    def look_ahead(self, live: bool) -> bytes:
        head = bytearray()
        while len(head) < HEAD_BYTES and (piece := self._read(HEAD_BYTES - len(head))):
            head += piece
            if live and b"\n" in piece and head.strip():
                break
        self._ahead = io.BytesIO(head)
        return bytes(head)

    def readinto(self, buffer: Any) -> int:
        piece = self._ahead.read(len(buffer)) or self._read(len(buffer))
        if not piece and self._damage:
            raise self._damage
        buffer[: len(piece)] = piece
        return len(piece)

    def _read(self, size: int) -> bytes:
        if self._damage:
            return b""
        try:
            piece: bytes = self._file.read1(size)
        except Exception as error:  # Each decompressor has errors of its own, with no common base.
            if isinstance(error, OSError) and error.errno:
                raise
            self._damage = DamagedFile(f"{self._name} is cut short or damaged ({error}); fetch it again")
            return b""
        if self._on_bytes:
            self._on_bytes(len(piece))
        return piece
