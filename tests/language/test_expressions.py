import pytest

import tabletop
from support.tiny_games import laid, refused, tiny

ROW = ["red 3", "blue 1", "blue 3", "red 2"]


def value_of(folder, expression):
    return laid(tiny(folder, f"score: >\n  {expression}"), 3, row=ROW).scores[0]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("-7 // 2 * 10 + -7 % 2", -39),
        ("sum(row.value)", 9),
        ("count(c for c in row if c.color == blue)", 2),
        ("count(c.value > 1 for c in row)", 3),
        ("count(a for a in row for b in row if a.value < b.value)", 5),
        ("max(hand.value) + min(hand.value)", 0),
        ("max(1, 5, 3) + min(4, 2) + abs(-10)", 17),
        ("top(hand) == none and not first(hand)", 1),
        ("position(highest(row.value)) * 10 + position(lowest(row.value))", 12),
        ("nth(row, 3).name == 'blue 3' and nth(row, 5) == none and nth([4, 5], 0) == 0", 1),
        ("sum(adjacent(first(row)).value) * 10 + sum(adjacent(nth(row, 2)).value)", 16),
        ("count(before(top(row))) * 10 + count(after(top(row)))", 30),
        ("count(distinct(row.value))", 3),
        ("order(blue) + (shift(blue, 1) == red) + (red < blue)", 4),
        ("1 < 2 <= 2 < 3 and not 1 < 2 < 2", 1),
        ("all(c.value > 9 for c in hand) and not any(c.value > 0 for c in hand)", 1),
        ("top(row) in row and 4 not in row.value and top(row).color in [red]", 1),
        ("sum(numbers(2, 4)) + count(numbers(3, 2))", 9),
        ("next_player.seat * 10 + previous_player.seat + count(others)", 25),
        ("count(row + deck) + count(hand if n else row)", 12),
        ("0 if n == 0 else 1 // n", 0),
        ("n and 1 // n", 0),
    ],
)
def test_an_expression_has_its_value(tmp_path, expression, expected):
    assert value_of(tmp_path, expression) == expected


@pytest.mark.parametrize(
    ("expression", "lesson"),
    [
        ("count(row) / 2", "use // to divide"),
        ("count(rwo)", 'did you mean "row"'),
        ("sum(row.vaule)", 'did you mean "value"'),
        ("top(row).color == bleu", 'no color is called "bleu" | did you mean "blue"'),
        ("len(row)", 'did you mean "count"'),
        ("row + 1", "this is a zone, where a number is needed"),
        ("top(row).color + 1", "order(…)"),
        ("n = 1", "compare with =="),
        ("top(row) > first(row)", "not higher or lower"),
        ("value", "this.value"),
        ("1.5", "only whole numbers"),
        ("9 ** 9 ** 9", "not part of the language"),
        ("__import__('os')", "no function is called"),
        ("top(row).__class__", 'a card has no "__class__"'),
        ("(lambda: 1)()", "not part of the language"),
        ("-" * 300 + "1", "nested"),
        ("1+" * 3000 + "1", "longer than 4,000"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_expression_teaches_its_fix(tmp_path, expression, lesson):
    assert lesson in refused(tmp_path, f"score: >\n  {expression}")[0]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("1 // n", "divides by zero"),
        ("1 % n", "divides by zero"),
        ("9223372036854775807 + count(row)", "too large"),
        ("top(hand).value", "there is no card here"),
        ("sum(a * b for a in numbers(1, 99999999) for b in numbers(1, 99999999))", "too much work"),
    ],
)
def test_a_mistake_in_play_names_its_line_and_can_be_repeated(tmp_path, expression, message):
    with pytest.raises(tabletop.PlayError, match=message) as caught:
        value_of(tmp_path, expression)
    assert expression in caught.value.problem.span.source
    with pytest.raises(tabletop.PlayError, match=message):
        tabletop.replay(caught.value.record)


def test_terms_that_use_themselves_or_double_without_end_are_refused(tmp_path):
    assert "a → b → a" in refused(tmp_path, "terms: {a: b + 1, b: a}\nscore: a")[0]
    doubling = "".join(f"\n  t{n}: t{n + 1} + t{n + 1}" for n in range(17))
    assert "too large" in refused(tmp_path, f"score: t0\nterms:{doubling}\n  t17: n")[0]


def test_a_formula_read_through_itself_twice_counts_nothing(tmp_path):
    game = tiny(
        tmp_path,
        """
cards:
  - {name: Echo, color: red, value: 1, copies: 2,
     ability: {text: x, bonus: 1 + sum(adjacent(this).bonus)}}
score: sum(row.bonus)
""",
    )
    assert laid(game, row=["Echo", "Echo"]).scores[0] == (1 + 1) * 2


def test_the_order_of_a_shuffled_zone_cannot_be_read_by_a_score(tmp_path):
    assert (
        "is not known here"
        in refused(tmp_path, "setup: {shuffle: deck}\nscore: top(deck).value")[0]
    )
