"""Cards and discs drawn in the terminal, from the same look as print and the browser."""

from tabletop_cli.faces.drawing import draw, side_by_side
from tabletop_cli.faces.sizes import SIZES, Size, cells, ladder, size_for

__all__ = ["SIZES", "Size", "cells", "draw", "ladder", "side_by_side", "size_for"]
