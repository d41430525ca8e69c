"""How many things this machine can do at once.

Private: any release can change it.
"""

from __future__ import annotations

import os


def processors() -> int:
    """The cores that this process may use."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count or 1
