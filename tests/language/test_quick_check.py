"""The quick test of a schema agrees with `jsonschema`."""

import copy
import random

from jsonschema import Draft202012Validator

from tabletop.bundled_data import folder
from tabletop.errors import Span
from tabletop.language.schema import definitions
from tabletop.language.schema.quick_check import DEFINITIONS, fits
from tabletop.language.schema.validation import conform
from tabletop.source.nodes import Node
from tabletop.source.yaml_parser import parse_yaml

JUNK = [None, True, 0, 1, -1, 10**9, "", "x", "number", [], ["x"], [[]], {}, {"x": 1}]


def holders(data):
    if isinstance(data, dict | list) and data:
        yield data
        for item in data.values() if isinstance(data, dict) else data:
            yield from holders(item)


def test_it_agrees_on_a_ruleset_with_one_value_changed():
    clean = parse_yaml((folder("rulesets") / "draft.yaml").read_text("utf-8"), "f").plain()
    clean |= {"play": "x", "cards": [{"name": "A", "copies": 2, "tags": ["t"]}]}
    judge, dice = (
        Draft202012Validator(definitions.RULESET | {"$defs": DEFINITIONS}),
        random.Random(1),
    )
    verdicts = []
    for _ in range(300):
        data = copy.deepcopy(clean)
        holder = dice.choice(list(holders(data)))
        key = dice.choice([*holder, "new"] if isinstance(holder, dict) else range(len(holder)))
        holder[key] = dice.choice(JUNK)
        verdicts.append(judge.is_valid(data))
        assert fits(data, definitions.RULESET) == verdicts[-1]
    assert 50 < sum(verdicts) < 250


def test_a_keyword_that_it_does_not_know_is_left_to_jsonschema():
    even = {"multipleOf": 2}
    assert not fits(4, even), "the quick check knows this keyword now: test with another"
    assert conform(Node(4, Span("")), even, "it", mend=False) == []
    assert len(conform(Node(5, Span("")), even, "it", mend=False)) == 1


def test_mending_does_not_reach_through_an_alias():
    root = parse_yaml("tabletop: 1\nnotes: &a {seen_by: nobody, x: 1}\nzones: {z: *a}", "f")
    assert len(conform(root, definitions.LIBRARY, "a library")) == 1
    assert root.plain()["zones"] == {"z": {"seen_by": "nobody"}}
    assert root.plain()["notes"] == {"seen_by": "nobody", "x": 1}
