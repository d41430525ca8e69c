"""Wording what the operating system refused.

Private: any release can change it.
"""

from __future__ import annotations

import errno

_FIXES = {
    errno.ENOSPC: "free some space, or write somewhere else",
    errno.EDQUOT: "free some space, or write somewhere else",
    errno.EFBIG: "raise the limit on a file's size, or write somewhere else",
    errno.EROFS: "write somewhere else",
    errno.EACCES: "check the permissions of the file and its folder",
    errno.ENAMETOOLONG: "use a shorter name",
    errno.ELOOP: "a link in the path leads back to itself, so mend or remove it",
    errno.ENOTDIR: "a part of the path is a file, where a folder should be",
}


def reason(error: OSError) -> str:
    """The system's words for the cause, and the likely fix if there is one."""
    cause = error.strerror or str(error) or type(error).__name__
    return f"{cause}; {_FIXES[error.errno]}" if error.errno in _FIXES else cause
