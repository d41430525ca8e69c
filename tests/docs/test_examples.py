"""Run each page's examples, in order, in a folder of their own.

`python` blocks and the `$` lines of `console` blocks are run. A block with `title=NAME`, or a
`yaml` block that starts with `# NAME.yaml`, is written to that file.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# The examples of each release's pages for programmers. They must always run: never rewrite them.
RELEASED = sorted(ROOT.glob("tests/api/released-*/*.md"))
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(page):
    for language, title, body in BLOCK.findall(page.read_text("utf-8")):
        named = re.match(r"# (\S+\.yaml)\n", body) if language == "yaml" else None
        if title or named or language in ("python", "console"):
            yield language, title or (named and named[1]), body


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES + RELEASED if any(examples(page))],
    ids=lambda page: f"{page.parent.name}/{page.name}" if page in RELEASED else page.name,
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    if any("import pyspiel" in body for _, _, body in examples(page)):
        pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(
        "PATH", os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    )
    names = {}
    for language, file, body in examples(page):
        if file:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_text(body, "utf-8")
        elif language == "python":
            exec(compile(body, page.name, "exec"), names)
        else:
            for command in re.findall(r"^\$ ((?:.*\\\n)*.*)", body, re.MULTILINE):
                done = subprocess.run(
                    command, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True
                )
                assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
