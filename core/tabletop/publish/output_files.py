"""What publishing gives back: files that are not yet written, and warnings."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tabletop.atomic_write import write_together
from tabletop.errors import Problem, TabletopError


@dataclass(frozen=True, slots=True)
class Edition:
    """Files by name, the main one first, and a located warning for all that came out badly."""

    files: Mapping[str, bytes] = field(repr=False)
    warnings: tuple[Problem, ...] = ()

    @property
    def content(self) -> bytes:
        """The main file: the PDF, or the saved object."""
        return next(iter(self.files.values()))

    def save(self, folder: str | Path, *, overwrite: bool = False) -> list[Path]:
        """Write every file into the folder. If one is there already, none is, unless told to."""
        paths = [Path(folder) / name for name in self.files]
        taken = [path for path in paths if os.path.lexists(path)]
        if taken and not overwrite:
            raise TabletopError(f"{taken[0]} already exists, so nothing was written")
        write_together(dict(zip(paths, self.files.values(), strict=True)))
        return paths


def slug(text: str, otherwise: str = "cards") -> str:
    """The text as part of a file name that is safe on any system."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:60] or otherwise
