"""Saves from each released format. They must always open, and play on to the same result.

Never rewrite these files. A new format adds a folder.
"""

import gzip
import json
from pathlib import Path

import pytest

from tabletop import saves

SAVES = sorted(Path(__file__).parent.glob("format-*/*.json.gz"))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_save_opens_whole(path):
    scores = json.loads((path.parent / "scores.json").read_text())
    state = saves.loads(gzip.decompress(path.read_bytes())).state()
    assert state.over and state.scores == scores[path.name.removesuffix(".json.gz")]
