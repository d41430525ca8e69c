"""`tabletop convert` goes both ways, and loses no card."""

import shutil
import subprocess
from pathlib import Path

import pytest

import tabletop
from support.commands import GAME, card_set
from tabletop.bundled_data import folder
from tabletop.checking.file_kinds import games_of, identify
from tabletop.loading import plugins_with
from tabletop.source.yaml_parser import parse_yaml

SUBJECTS = [identify(str(path), plugins_with().words) for path in folder("cards").glob("*.yaml")]
SETS = {Path(subject.name).stem: subject for subject in SUBJECTS if subject.kind == "card set"}


def data(path):
    return parse_yaml(Path(path).read_text("utf-8"), "").plain()


def through_libreoffice(kind, files):
    dialect = "Text - txt - csv (StarCalc):44,34,76"  # commas, double quotes, UTF-8
    target = [f"csv:{dialect}", f"--infilter={dialect}"] if kind == "csv" else [kind]
    profile = f"-env:UserInstallation={Path('profile').absolute().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", *target, "--outdir", "saved"]
    subprocess.run([*command, *files], check=True, timeout=240, capture_output=True)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_every_bundled_set_survives_libreoffice(run, kind):
    assert {"base", "small", "standard"} <= SETS.keys()
    for name in SETS:
        assert run(f"convert {name} {name}.{kind}").status == 0
    through_libreoffice(kind, [f"{name}.{kind}" for name in SETS])
    for name, subject in SETS.items():
        assert run(f"convert saved/{name}.{kind} back/{name}.yaml").status == 0
        back, original = data(f"back/{name}.yaml"), subject.root.plain()
        assert back | {"for": 0} == original | {"for": 0}
        game = games_of(subject)[0]
        expected = tabletop.load(game, [subject.name]).cards
        assert tabletop.load(game, [f"saved/{name}.{kind}"]).cards == expected
        assert tabletop.load(game, [f"back/{name}.yaml"]).cards == expected


def test_a_sheet_gets_sentences_where_they_read_back_the_same(run):
    named = "{gain: 2, per: white, among: neighbors}"
    lookalike = "{text: +2 for each adjacent white card., bonus: 2}"
    run("convert a.yaml a.csv", {"a.yaml": card_set(named, f"[{named}, {named}]", lookalike)})
    rows = Path("a.csv").read_text("utf-8-sig").splitlines()
    assert rows[2] == "Card 1,red,3,,'+2 for each adjacent white card.,"
    assert rows[3].count("+2 for each adjacent white card.") == 2
    assert "bonus: 2" in rows[4]
    run("convert a.csv --output b.yaml")
    assert data("b.yaml") == data("a.yaml")


def test_extra_columns_are_kept(run):
    run("convert a.csv a.yaml", {"a.csv": "Name,Colour,Value,Artist,Art,Text\nA,red,1,Jo,a.png,Hi"})
    card = {"name": "A", "color": "red", "value": 1, "art": "a.png", "text": "Hi"}
    assert data("a.yaml")["cards"] == [card | {"notes": {"Artist": "Jo"}}]


def test_a_set_in_another_folder_still_finds_its_game(run):
    files = {"g.yaml": GAME, "a.csv": "name,size,copies\nA,1,4"}
    run("convert a.csv out/a.yaml --game g.yaml", files)
    assert "ok. Tiny" in run("check out/a.yaml").out


def test_nothing_is_replaced_untold_and_nothing_wrong_is_written(run):
    assert run("convert base a.csv", {"a.csv": "mine"}).status == 2
    assert Path("a.csv").read_text() == "mine"
    assert run("convert base a.csv --force").status == 0
    assert run("convert base a.doc").status == run("convert draft d.csv").status == 2
    assert run("convert bad.yaml b.csv", {"bad.yaml": card_set("{gian: 1}")}).status == 1
    assert not Path("b.csv").exists()
