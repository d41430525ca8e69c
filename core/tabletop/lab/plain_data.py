"""What the lab's reports are made of. The terminal, the CSV and the page all draw from it."""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]
FORMAT = 1
