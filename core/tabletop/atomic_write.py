"""Writing a file so that a crash leaves the old one or the new one, never half of either.

Private: any release can change it.
"""

from __future__ import annotations

import os
import secrets
import stat
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tabletop.errors import TabletopError
from tabletop.system_errors import reason

_WAITS = (0.01, 0.03, 0.1, 0.3)  # seconds between tries at a file that is in use
_NAME_IN_DRAFT = 40  # characters, so that a draft's name is never too long where its file's is not


def write_atomically(path: str | Path, content: str | bytes, *, private: bool = False) -> None:
    """Write the file whole or not at all. A `private` file is readable by its owner alone.

    A symbolic link is followed, and stays. What `check_replaceable` refuses is left as it is.
    """
    write_together({Path(path): content}, private=private)


def write_together(files: Mapping[Path, str | bytes], *, private: bool = False) -> None:
    """Write several files. None takes its place until all are on the disk, which may fill up."""
    modes = {path: check_replaceable(path) for path in files}
    drafts: dict[Path, tuple[Path, Path]] = {}
    try:
        for path, content in files.items():
            with _writing(path):
                target = Path(os.path.realpath(path))
                name = f".{target.name[:_NAME_IN_DRAFT]}.{secrets.token_hex(4)}.part"
                drafts[path] = (draft := target.with_name(name)), target
                _write_draft(draft, content, modes[path], private)
        for path, (draft, target) in drafts.items():
            with _writing(path):
                _replace(draft, target)
    finally:
        for draft, _ in drafts.values():
            with suppress(OSError):
                draft.unlink()


def check_replaceable(path: Path) -> int | None:
    """Refuse all but a writable, ordinary file or a free name. Return the file's permissions.

    Renaming asks only the folder's leave, so it would replace a read-only file, a FIFO or a device.
    """
    with _writing(path):
        try:
            mode = os.stat(path).st_mode
        except FileNotFoundError:
            return None
    if stat.S_ISDIR(mode):
        fault = "it is a folder; name a file"
    elif not stat.S_ISREG(mode):
        fault = "it is a pipe, a device or a socket; name an ordinary file"
    elif not (mode & 0o222 and os.access(path, os.W_OK)):  # root has access to everything
        fault = "it is read-only; make it writable, or name another file"
    else:
        return mode & 0o777
    raise TabletopError(f"cannot write {path}: {fault}")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TabletopError(f"cannot write {path}: {reason(error)}") from error
    except ValueError as error:  # a null character, or one that the system cannot spell
        raise TabletopError(f"cannot write {path}: {error}") from error


def _write_draft(draft: Path, content: str | bytes, kept_mode: int | None, private: bool) -> None:
    mode = kept_mode or (0o600 if private else 0o666)
    draft.parent.mkdir(parents=True, exist_ok=True)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        # Not macOS's F_FULLFSYNC, which empties the drive's whole cache: every move waits here.
        os.fsync(file.fileno())
    if kept_mode:
        with suppress(OSError):  # some file systems have no permissions
            draft.chmod(kept_mode)  # the umask took some away


def _replace(draft: Path, target: Path) -> None:
    """Windows cannot replace a file that is open, and virus scanners open each new one briefly."""
    for seconds in _WAITS if sys.platform == "win32" else ():
        try:
            return os.replace(draft, target)
        except PermissionError:
            time.sleep(seconds)
    return os.replace(draft, target)
