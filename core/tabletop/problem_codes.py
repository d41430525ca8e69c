"""What kind of thing is wrong. Programs go by these, as the wording of a message can change.

Private: any release can change it.
"""

from typing import Literal

# docs/checking.md says what each means. Codes are added, and never renamed.
ProblemCode = Literal[
    # A file
    "missing-file", "unreadable-file", "yaml-syntax", "spreadsheet", "not-tabletop",
    "newer-format", "card-set-as-game", "game-as-library", "no-game", "missing-plugin",
    # What it says
    "unknown-key", "unknown-name", "bad-name", "missing", "duplicate", "bad-value", "wrong-type",
    "misplaced", "circular", "expression-syntax", "unread-sentence", "unknown-order",
    "incomplete-look", "ambiguous-sentence",
    # When loading or in play
    "limit", "too-few-cards", "plugin-failed",
    # In play
    "arithmetic", "none-in-play", "out-of-range", "hidden-zone", "endless-loop", "unguessable",
    # Scenarios
    "not-as-expected", "illegal-move", "stuck-scenario",
    # Warnings
    "idle-ability", "idle-text", "text-differs", "unused-zone", "endless-game", "lone-spelling",
    "telling-question", "printing", "format-1",
]  # fmt: skip
