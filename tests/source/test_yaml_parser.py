"""Reading YAML as a designer means it, and refusing the rest with a lesson."""

import os
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.errors import LoadError, Problem, Span
from tabletop.source import yaml_parser
from tabletop.source.yaml_parser import MAX_BYTES, MAX_VALUES, parse_yaml, read_text


@pytest.fixture(params=["CBaseLoader", "BaseLoader"])
def either_parser(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(yaml_parser, "_Parser", getattr(yaml, request.param, yaml.BaseLoader))


def problems(text: str) -> tuple[Problem, ...]:
    with pytest.raises(LoadError) as caught:
        parse_yaml(text, "set.yaml")
    return caught.value.problems


def refusal(path: Path) -> str:
    with pytest.raises(LoadError) as caught:
        read_text(path, "set.yaml")
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_with_a_mark_and_any_line_ends_reads_alike(tmp_path: Path, encoding: str) -> None:
    (tmp_path / "a").write_bytes("\ufeffa: é\r\nb: 2\rc: 3\n".encode(encoding))
    assert read_text(tmp_path / "a", "a") == "a: é\nb: 2\nc: 3\n"


@pytest.mark.parametrize(
    ("content", "lesson"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \n", "is empty"),
        (b"\x89PNG\0\0", "not a text file"),
        (b"a: 1\nname: Caf\xe9\n", "set.yaml:2:10: this character is not UTF-8"),
    ],
)
def test_a_file_that_is_not_text_is_refused(tmp_path: Path, content: bytes, lesson: str) -> None:
    (tmp_path / "a").write_bytes(content)
    assert lesson in refusal(tmp_path / "a")


def test_missing_files_folders_and_huge_files_are_refused(tmp_path: Path) -> None:
    with (tmp_path / "cards.yaml").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert 'did you mean "cards.yaml"?' in refusal(tmp_path / "card.yaml")
    assert "cards.yaml" not in refusal(tmp_path / "zzz")
    assert "a folder" in refusal(tmp_path)
    assert "10 MB" in refusal(tmp_path / "cards.yaml")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting(tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "pipe")
    assert "pipe" in refusal(tmp_path / "pipe")


@pytest.mark.parametrize(
    "text", ["on", "No", "010", "1:30", "2-6", "1.5", "2024-01-02", "0x1F", "1_000", str(2**63)]
)
def test_text_stays_what_it_looks_like(text: str) -> None:
    assert parse_yaml(f"a: {text}", "f").plain() == {"a": text}


def test_truths_numbers_and_nothing(either_parser: None) -> None:
    data = parse_yaml("1: [TRUE, false, +2, -3, −4, 3.0, ~, null, '7']\ntrue:", "f").plain()
    assert repr(data) == repr({"1": [True, False, 2, -3, -4, 3, None, None, "7"], "true": None})


def test_every_value_knows_where_it_was_written(either_parser: None) -> None:
    root = parse_yaml('é: {per: white}\ntext: "Hi"\nlong: |\n  words\n', "f")
    assert root["é"].span == Span("f", 1, 4, 12)
    assert root["é"]["per"].key_span == Span("f", 1, 5, 3)
    assert root["é"]["per"].span == Span("f", 1, 10, 5)
    assert root["text"].span == Span("f", 2, 8, 2)
    assert root["text"].span.source == 'text: "Hi"'
    assert (str(root["long"].span), root["long"].span.width) == ("f:4:3", 5)


def test_all_duplicate_keys_are_reported_at_once() -> None:
    found = problems("a: 1\nb: {c: 1, c: 2}\na: 3\n")
    assert [str(problem.span) for problem in found] == ["set.yaml:2:11", "set.yaml:3:1"]


@pytest.mark.parametrize(
    ("text", "place", "lesson"),
    [
        ("a: {ask: Pick one, two, or three, to: hand}", "1:10", "a comma splits"),
        ("a: {bonus: max(a, b)}", "1:12", "a comma splits"),
        ("a: [max(a, b)]", "1:5", "a comma splits"),
        ("a: {fits(a, b): 1}", "1:5", "a comma splits"),
        ("a: {gain:2}", "1:5", "needs a space"),
        ("text: Before Scoring: swap", "1:21", 'with ": " in it'),
        ("text: {gain} for each", "1:7", 'starts with "{"'),
        ("text: {gain:+} for each {among}.", "1:7", 'starts with "{"'),
        ("text: @home", "1:7", 'starts with "@"'),
        ('text: "Go" he said', "1:12", "after its closing quote"),
        ("a:\n\tb: 1", "2:1", "a tab"),
        ("a:\n\xa0\xa0b: 1", "2:1", "no-break space"),
        ("a:\xa01\nb: 2", "1:3", "no-break space"),
        ("name: “Summit”", "1:7", "typographic quotes"),
        ("text: “Before Scoring: swap.”", "1:7", "typographic quotes"),
        ("a: 1\n---\nb: 2", "3:1", "second document"),
        ("a: !!python/name:len x", "1:4", "tags"),
        ("%TAG ! x\n---\na: 1", "1:1", "tags"),
        ('a: "open\nb: 1', "1:4", "never closed"),
        ("a: {b: 1\nc: 2", "1:4", "not closed"),
        ("a: 1\nb\nc: 2", "2:1", "no colon"),
        ("a:\n    b: 1\n  c: 2", "3:3", "line up"),
        ('a: "\\e[31m"', "1:5", "U+001B"),
        ("a: b\x07", "1:5", "U+0007"),
        ("a: &x [*x]", "1:8", "inside the thing"),
        ("a: *x", "1:4", "nothing above"),
        ("a: {<<: 1}", "1:5", "only merge in maps"),
        ("[a]: 1", "1:1", "cannot be a key"),
        ("# nothing", "1:1", "empty"),
    ],
)
def test_a_slip_gets_one_lesson(either_parser: None, text: str, place: str, lesson: str) -> None:
    (problem,) = problems(text)
    assert str(problem.span) == f"set.yaml:{place}"
    assert lesson in problem.message


def test_speech_keeps_its_typographic_quotes() -> None:
    assert parse_yaml("flavor: “Follow me.”", "f").word("flavor") == "“Follow me.”"


def test_own_keys_beat_merged_ones_and_earlier_merges_beat_later() -> None:
    root = parse_yaml("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\nd: *a", "f")
    assert root["c"].plain() == {"x": 3, "y": 1, "z": 2}
    assert (root["a"].named_at.line, root["d"].named_at.line) == (1, 4)


def test_nesting_stops_at_a_hundred_even_through_aliases() -> None:
    assert parse_yaml("[" * 100 + "]" * 100, "f").items
    assert "limit of 100" in problems("[" * MAX_BYTES)[0].message
    deep = "[" * 60 + "{}" + "]" * 60
    assert "limit of 100" in problems(f"a: &a {deep}\nb: {deep.replace('{}', '*a')}")[0].message


def test_aliases_cannot_blow_up() -> None:
    laughs = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    echoes = f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]"
    for text in (laughs, echoes):
        assert f"{MAX_VALUES:,}" in problems(text)[0].message


@settings(max_examples=300, deadline=None)
@given(st.text("ab1 \n\t:-,{}[]()\"'“”&*!|>?#%\\<\u2028\ufeff", max_size=30))
def test_any_text_is_read_or_refused_in_our_words(text: str) -> None:
    try:
        parse_yaml(text, "f").plain()
    except LoadError as error:
        assert str(error).startswith("f:")
