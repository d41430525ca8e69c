"""One-word mistakes in copies of the bundled files."""

import random
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from tabletop.bundled_data import folder
from tabletop.checking.check_files import Trials, check
from tabletop.checking.file_kinds import games_of, identify
from tabletop.checking.game_for_file import Request
from tabletop.loading import plugins_with


@dataclass
class Planted:
    file: Path
    line: int
    old: str
    new: str
    problems: list


def copy_bundled(root):
    """Each file, with the game that it is checked with: a copy too."""
    words, files = plugins_with().words, {}
    top = folder("cards").parent
    for name in ("rulesets", "cards"):
        shutil.copytree(folder(name), root / name)
    for entry in (*words.rulesets.values(), *words.card_sets.values()):
        if entry.plugin == "tabletop":
            subject = identify(str(entry.word), words)
            games = [entry.word] if subject.kind == "ruleset" else games_of(subject)
            for game in games[:1]:
                files[root / entry.word.relative_to(top)] = root / Path(game).relative_to(top)
    return dict(sorted(files.items()))


def misspell(word, dice):
    at = dice.randrange(1, len(word) - 1)
    dropped, doubled = word[:at] + word[at + 1 :], word[:at] + word[at] + word[at:]
    return dice.choice([dropped, doubled, word[:at] + "q" + word[at + 1 :]])


def plant(files, seed, change=misspell, words=r"[A-Za-z_]{3,}", games=0):
    dice = random.Random(seed)
    file = dice.choice(list(files))
    text = file.read_text(encoding="utf-8")
    code = re.sub(r"(?m)(?:^| )#.*", lambda comment: " " * len(comment[0]), text)
    found = dice.choice(list(re.finditer(words, code)))
    new = change(found[0], dice)
    file.write_text(text[: found.start()] + new + text[found.end() :], encoding="utf-8")
    try:
        reports = check([str(file)], Request(str(files[file])), Trials(games=games))
    finally:
        file.write_text(text, encoding="utf-8")
    errors = [problem for report in reports if report.errors for problem in report.problems]
    return Planted(file, text.count("\n", 0, found.start()) + 1, found[0], new, errors)


def is_located(planted):
    return any(
        (Path(p.span.file).name, p.span.line) == (planted.file.name, planted.line)
        for p in planted.problems
    )
