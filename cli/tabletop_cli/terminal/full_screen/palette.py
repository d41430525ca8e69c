"""The colours that the parts of the table share."""

from __future__ import annotations

GROUND = "#15201d"
NUMBER = "bold #15201d on #5fe0e6"
NOTE = "bold #ffe9a8 on #22252e"
TITLE = "italic #93a8a0"
_SEATS = ("#ffb454", "#7fd1ff", "#ff8fc7", "#a5e075", "#c9a6ff", "#ff8a7a", "#6fe3c8", "#e6d97a")


def seat_color(seat: int) -> str:
    return _SEATS[seat % len(_SEATS)]
