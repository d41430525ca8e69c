"""Finding a compiler, doing without one, and the cache."""

import importlib.util
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import tabletop
from support import user_folders
from support.both_backends import compare
from tabletop.backends import c as native
from tabletop.backends.c import fallback, library_cache, toolchain

PLAY = (
    "import sys, tabletop; from tabletop.backends import c as native\n"
    "run = native.Run(native.choose(tabletop.load(sys.argv[1]), 2, 'native'))\n"
    "print(run.play_outs(run.start(1), 10))"
)


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    monkeypatch.setattr(library_cache, "folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(fallback, "_noticed", set())
    return tmp_path / "cache"


def lose_the_compilers(monkeypatch):
    monkeypatch.setattr(toolchain, "compilers", list)


def test_a_second_start_needs_no_compiler(tiny, monkeypatch):
    native.choose(tiny(), 2, "native")
    lose_the_compilers(monkeypatch)
    assert compare(tiny(), 2, seed=1) is None
    assert native.choose(tiny(about="Only words differ."), 2, "native")
    with pytest.raises(native.Unavailable):
        native.choose(tiny(score="count(row)"), 2, "native")


@pytest.mark.parametrize("damage", [lambda b: b[: len(b) // 2], lambda b: b"\xff" + b[1:], bytes])
@pytest.mark.parametrize("suffix", [".key", ".bin"])
def test_a_damaged_entry_is_made_again(damage, suffix, kept):
    library_cache.cached("recipe", ".bin", lambda: b"the product")
    (path,) = kept.glob(f"*{suffix}")
    path.write_bytes(b"" if damage is bytes else damage(path.read_bytes()))
    assert (
        library_cache.cached("recipe", ".bin", lambda: b"the product").read_bytes()
        == b"the product"
    )
    assert library_cache.cached("recipe", ".bin", pytest.fail).read_bytes() == b"the product"


def test_a_cache_that_cannot_be_written_is_done_without(tiny, kept):
    kept.write_text("a file is in the way")
    assert compare(tiny(), 2, seed=1) is None


def test_the_cache_drops_what_is_longest_unused(kept, monkeypatch):
    monkeypatch.setattr(library_cache, "MAX_FILES", 8)
    for number in range(20):
        library_cache.cached(str(number), ".bin", str(number).encode)
        for path in kept.iterdir():
            os.utime(path, (0, path.stat().st_mtime - 10))
    assert len(list(kept.iterdir())) <= 8
    assert library_cache.cached("19", ".bin", pytest.fail).read_bytes() == b"19"


def test_runs_at_once_share_the_cache_and_mend_it(tiny_file, tmp_path, monkeypatch):
    command = [sys.executable, "-c", PLAY, tiny_file()]
    user_folders.move(monkeypatch, tmp_path, "cache")

    def play(_=None):
        return subprocess.check_output(command, text=True)

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(play, range(3))) == ["20\n"] * 3
    libraries = list(tmp_path.glob(f"cache/**/*{toolchain.SUFFIX}"))
    assert libraries
    for library in libraries:
        library.write_bytes(library.read_bytes()[:5000])
    assert play() == "20\n"


def test_a_library_that_is_already_there_is_not_replaced(kept):
    first = library_cache.cached("one recipe", ".bin", b"the same".__bytes__)
    before = first.stat().st_ino
    assert library_cache.cached("another", ".bin", b"the same".__bytes__).stat().st_ino == before


def test_on_windows_cc_can_be_a_quoted_path_with_backslashes(monkeypatch):
    monkeypatch.setattr(toolchain, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(toolchain.shutil, "which", str)
    monkeypatch.setattr(toolchain.importlib.util, "find_spec", lambda name: None)
    monkeypatch.setenv("CC", r'"C:\Program Files\LLVM\clang.exe" -IC:\headers')
    assert toolchain.compilers() == [[r"C:\Program Files\LLVM\clang.exe", r"-IC:\headers"]]


@pytest.mark.parametrize(("status", "found"), [(0, [["cc"]]), (2, [])])
def test_on_macos_cc_counts_only_with_apples_tools_installed(monkeypatch, status, found):
    monkeypatch.setattr(toolchain, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(toolchain.shutil, "which", "/usr/bin/{}".format)
    monkeypatch.setattr(toolchain.importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(returncode=status))
    monkeypatch.delenv("CC", raising=False)
    assert toolchain.compilers() == found


def test_with_no_compiler_there_is_one_line_of_notice(tiny, monkeypatch, capsys):
    lose_the_compilers(monkeypatch)
    assert native.choose(tiny(), 2) is None
    assert native.choose(tiny(score="pot"), 2) is None
    (line,) = capsys.readouterr().err.splitlines()
    assert "no C compiler" in line
    with pytest.raises(tabletop.TabletopError, match="no C compiler"):
        native.choose(tiny(), 2, "native")


def test_a_compiler_that_fails_gives_way_to_the_next(tiny, monkeypatch, capsys):
    broken = [sys.executable, "-c", "raise SystemExit('fatal error: no headers')"]
    working = toolchain.compilers()
    monkeypatch.setattr(toolchain, "compilers", lambda: [broken])
    assert native.choose(tiny(), 2) is None
    assert "no headers" in capsys.readouterr().err
    monkeypatch.setattr(toolchain, "compilers", lambda: [broken, *working])
    assert native.choose(tiny(), 2)


def test_a_compiler_that_hangs_is_given_up(tiny, monkeypatch, capsys):
    hanging = [sys.executable, "-c", "import time; time.sleep(60)"]
    monkeypatch.setattr(toolchain, "compilers", lambda: [hanging])
    monkeypatch.setattr(toolchain, "SECONDS", 0.1)
    assert native.choose(tiny(), 2) is None
    assert "took more than" in capsys.readouterr().err


def test_ten_thousand_cards_are_no_trouble(tiny):
    assert compare(tiny(cards=[{"name": "Ant", "value": 1, "copies": 10_000}]), 2, seed=1) is None


def test_python_can_be_asked_for(tiny, monkeypatch, kept):
    assert native.choose(tiny(), 2, "python") is None
    monkeypatch.setenv("TABLETOP_BACKEND", "python")
    assert native.choose(tiny(), 2) is None
    assert not kept.exists()
    with pytest.raises(tabletop.UsageError, match='did you mean "native"'):
        native.choose(tiny(), 2, "nativ")


@pytest.mark.skipif(not importlib.util.find_spec("ziglang"), reason="ziglang is not installed")
def test_ziglang_stands_in_for_a_system_compiler(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ZIG_GLOBAL_CACHE_DIR", str(tmp_path / "zig"))
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.delenv("CFLAGS")
    assert ["ziglang" in command for command in toolchain.compilers()] == [True]
    assert compare(tabletop.load("go-fish"), 3, seed=1) is None
