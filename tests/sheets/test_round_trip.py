"""Whatever a card set holds comes back from a spreadsheet, and from the YAML that we write."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.errors import UsageError
from tabletop.sheets import SUFFIXES, dump_cards, read_sheet, write_sheet
from tabletop.source.yaml_parser import parse_yaml

AWKWARD: list[Any] = ["=1+1", "+2", "-x", "@a", "'Tis", "'=", "010", "1.50", "2-6", "7", "true"]
AWKWARD += ["[x]", " a"]
AWKWARD += ["“Go”", "a\nb", "", "#N/A", "1e5", "50%", "No", "3,0", "−2", None, True, -4, 2**62]
SWAP = [{"may": "Swap two cards, if you like", "do": [{"choose": 2, "as": "x"}, {"swap": "x"}]}]
SET: dict[str, Any] = {
    "tabletop": 1,
    "for": "draft",
    "plugins": ["runs"],
    "include": ["abilities.yaml"],
    "traits": {"cost": "number", "rank": ["A", 2]},
    "abilities": {"gain": {"text": "{gain:+} for each {among}.", "bonus": "max(a, b)"}},
    "places": {"yours": {"is": "play_area"}},
    "cards": [
        {"name": "Lamp", "color": "red", "copies": 2, "ability": "+2 for each red card."},
        {"name": "Usher", "ability": {"text": "Before Scoring: “swap”.", "do": SWAP}},
        {"name": "Both", "ability": [*SWAP, {"gain": -1}], "tags": ["a", "b"], "art": "a.png"},
        {"name": "{rank} of {suit}", "every": {"rank": ["A", 2], "suit": "all"}},
        {"name": "Noted", "notes": {"Artist": "Jo", "tries": [1, {"won": False}], "": None}},
        *({"name": value, "flavor": value, "cost": value} for value in AWKWARD),
    ],
}

texts = st.text("ab1 \n\t:-+=,;{}[]()\"'“”‘’−#&*!|\\.é\xa0\u2028", max_size=8) | st.sampled_from(
    ["name", "ability", "tags", "notes", "more", "every", "Color", "qty", "true", "<<"]
)
values = st.recursive(
    texts | st.integers(-(2**63), 2**63 - 1) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)
maps = st.dictionaries(texts, values, max_size=4)
sets = st.builds(
    lambda top, cards: top | {"tabletop": 1, "cards": cards}, maps, st.lists(maps, max_size=3)
)


def exactly(data: Any) -> str:
    """Unlike `==`, this tells true from 1."""
    return json.dumps(data, sort_keys=True, indent=1)


def read(path: Path) -> str:
    return exactly(read_sheet(path, path.name).plain())


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_everything_in_a_set_comes_back(tmp_path: Path, suffix: str) -> None:
    write_sheet(SET, tmp_path / f"set{suffix}")
    assert read(tmp_path / f"set{suffix}") == exactly(SET)


def test_a_cell_that_lists_the_word_name_is_not_the_headings(tmp_path: Path) -> None:
    data = {"tabletop": 1, "notes": [[None, "name", 2]], "cards": []}
    write_sheet(data, tmp_path / "set.tsv")
    assert read(tmp_path / "set.tsv") == exactly(data)


@settings(max_examples=60, deadline=None)
@given(sets, st.sampled_from(SUFFIXES))
def test_any_set_comes_back(tmp_path_factory: pytest.TempPathFactory, data: Any, kind: str) -> None:
    path = tmp_path_factory.mktemp("sheet") / f"set{kind}"
    write_sheet(data, path)
    assert read(path) == exactly(data)
    assert exactly(parse_yaml(dump_cards(data), "f").plain()) == exactly(data)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_set_survives_libreoffice(tmp_path: Path, kind: str) -> None:
    write_sheet(SET, tmp_path / f"set.{kind}")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    dialect = "Text - txt - csv (StarCalc):44,34,76"  # commas, double quotes, UTF-8
    target = [f"csv:{dialect}", f"--infilter={dialect}"] if kind == "csv" else [kind]
    command = ["soffice", profile, "--headless", "--convert-to", *target, "--outdir", "saved"]
    subprocess.run([*command, f"set.{kind}"], cwd=tmp_path, check=True, timeout=120)
    assert read(tmp_path / "saved" / f"set.{kind}") == exactly(SET)


def test_a_plain_set_makes_a_plain_table_with_no_formulas(tmp_path: Path) -> None:
    data = {"cards": [{"ability": "+2 each.", "name": "=A", "value": -1}]}
    write_sheet(data, tmp_path / "set.csv")
    assert (tmp_path / "set.csv").read_text("utf-8-sig").splitlines() == [
        "name,value,ability,file settings",
        "'=A,-1,'+2 each.,",
        ",,,tabletop: 1",
    ]
    write_sheet(data, tmp_path / "set.xlsx")
    row = openpyxl.load_workbook(tmp_path / "set.xlsx")["Cards"][2]
    assert [(c.value, c.data_type) for c in row] == [("=A", "s"), (-1, "n"), ("+2 each.", "s")]


def test_yaml_is_written_as_a_person_would() -> None:
    data = {"tabletop": 1, "cards": [{"name": "No", "ability": {"gain": 2}}, {"name": "B"}]}
    assert dump_cards(data) == (
        'tabletop: 1\n\ncards:\n  - name: "No"\n    ability: {gain: 2}\n\n  - name: B\n'
    )


def test_an_unknown_format_is_refused(tmp_path: Path) -> None:
    with pytest.raises(UsageError, match=r"\.xlsx"):
        write_sheet(SET, tmp_path / "set.ods")
