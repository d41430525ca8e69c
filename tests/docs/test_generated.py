import json
import runpy
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tabletop.source.yaml_parser import parse_yaml

ROOT = Path(__file__).resolve().parents[2]
FILES = [*ROOT.glob("rulesets/**/*.yaml"), *ROOT.glob("cards/*.yaml")]


def validator(name):
    schema = json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text("utf-8"))
    return Draft202012Validator(schema)


def test_the_schemas_and_the_reference_are_up_to_date():
    for path, text in runpy.run_path(str(ROOT / "docs" / "generate.py"))["generated"]().items():
        assert path.read_text("utf-8") == text, "run: python docs/generate.py"


@pytest.mark.parametrize("path", sorted(FILES), ids=lambda path: path.stem)
def test_a_bundled_file_fits_the_schema_that_editors_use(path):
    data = parse_yaml(path.read_text("utf-8"), path.name).plain()
    validator("ruleset" if "play" in data else "cards" if "cards" in data else "library").validate(
        data
    )


def test_the_editors_schema_looks_inside_steps():
    data = parse_yaml((ROOT / "rulesets" / "draft.yaml").read_text("utf-8"), "draft").plain()
    data["play"][1]["do"][0]["fcae"] = "up"
    assert not validator("ruleset").is_valid(data)
