"""From a path to text, however an editor saved it, without trusting what the path points at."""

from __future__ import annotations

import codecs
import os
import stat
from contextlib import suppress
from pathlib import Path

from tabletop.did_you_mean import Advice, suggest
from tabletop.errors import LoadError, Span, mistake

MAX_BYTES = 10 * 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAVE_AS_UTF8 = "save it as plain text, with the encoding UTF-8"


def read_text(path: Path, name: str) -> str:
    """Return a file's text with `\\n` line ends. `name` is what messages call the file.

    Reads UTF-8, and UTF-16 or UTF-32 with a byte order mark, up to `MAX_BYTES`. Anything else is
    a `LoadError`.
    """
    return decode(read_bytes(path, name), name)


def read_bytes(path: Path, name: str) -> bytes:
    """Return the content of a regular file of at most `MAX_BYTES`, or raise a `LoadError`."""
    span = Span(name)
    try:
        _check_kind_and_size(path.stat(), span)  # before opening: opening a pipe would wait
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise mistake("missing-file", span, "there is no such file", _similar_file(path)) from None
    except OSError as error:
        reason = f"this file cannot be read: {error.strerror}"
        raise mistake(
            "unreadable-file", span, reason, "check its name and its permissions"
        ) from None
    except ValueError:
        raise mistake("unreadable-file", span, "this is not a possible name for a file") from None
    if len(content) > MAX_BYTES:
        raise _too_large(span)
    return content


def decode(content: bytes, name: str, fallback: str | None = None) -> str:
    """Return the bytes as text. `fallback` is the encoding to assume if they are not Unicode."""
    mark, encoding = _mark_of(content)
    content = content[len(mark) :]
    if encoding == "utf-8" and b"\0" in content:
        raise mistake(
            "unreadable-file", Span(name), "this is not a text file that can be read", _SAVE_AS_UTF8
        )
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if mark or fallback is None:
            raise _wrong_encoding(content, encoding, error.start, name) from None
        return decode(content.decode(fallback, "replace").encode(), name)
    if not text or text.isspace():
        raise mistake("unreadable-file", Span(name), "this file is empty", "was it saved?")
    return _unix_lines(text)


def decode_loosely(content: bytes) -> str:
    """Return as much of the text as can be made out."""
    mark, encoding = _mark_of(content)
    return _unix_lines(content[len(mark) :].decode(encoding, "replace"))


def _mark_of(content: bytes) -> tuple[bytes, str]:
    return next((pair for pair in _MARKS if content.startswith(pair[0])), (b"", "utf-8"))


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _check_kind_and_size(status: os.stat_result, span: Span) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise mistake(
            "unreadable-file", span, "this is a folder, not a file", "name a file inside it"
        )
    if not stat.S_ISREG(status.st_mode):
        raise mistake(
            "unreadable-file",
            span,
            "this is a device or a pipe, not a file",
            "save it as a file first",
        )
    if status.st_size > MAX_BYTES:
        raise _too_large(span)


def _too_large(span: Span) -> LoadError:
    limit = f"this file is larger than the limit of {MAX_BYTES >> 20} MB"
    return mistake("limit", span, limit, "split it into several files")


def _similar_file(path: Path) -> Advice:
    # Only near misses are named: a stranger's ruleset must not be able to list a folder.
    with suppress(OSError):
        close = suggest(path.name, sorted(n for n in os.listdir(path.parent) if n != path.name))
        if close.replacement is not None:
            return close
    return "check its name and its folder"


def _wrong_encoding(content: bytes, encoding: str, offset: int, name: str) -> LoadError:
    before = _unix_lines(content[:offset].decode(encoding))
    start = before[before.rfind("\n") + 1 :]
    rest = _unix_lines(content[offset : offset + 200].decode(encoding, "replace"))
    span = Span(name, before.count("\n") + 1, len(start) + 1, 1, start + rest.partition("\n")[0])
    return mistake(
        "unreadable-file", span, f"this character is not {encoding.upper()} text", _SAVE_AS_UTF8
    )
