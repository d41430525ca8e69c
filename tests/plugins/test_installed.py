"""The quick look for installed plugins misses none that `importlib.metadata` would find."""

import shutil
import sys
from importlib.metadata import PathDistribution

import pytest

from tabletop.plugins.installed import installed_plugins


def install(folder, info):
    (folder / info).mkdir(parents=True)
    (folder / info / "METADATA").write_text("Name: lamps\nVersion: 1\n")
    (folder / info / "entry_points.txt").write_text("[tabletop]\nlamps = json\n")


def names():
    return [name for name, _ in installed_plugins()]


@pytest.mark.parametrize("info", ["lamps-1.dist-info", "Lamps.EGG-INFO"])
@pytest.mark.parametrize("zipped", [False, True])
def test_a_package_on_the_path_is_found(tmp_path, monkeypatch, info, zipped):
    monkeypatch.setattr(sys, "path", [path for path in sys.path if not path.endswith(".zip")])
    assert "lamps" not in names()
    install(site := tmp_path / "site", info)
    monkeypatch.syspath_prepend(shutil.make_archive(site, "zip", site) if zipped else site)
    assert "lamps" in names()


def test_a_package_that_only_another_finder_knows_is_found(tmp_path, monkeypatch):
    install(tmp_path, "lamps-1.dist-info")

    class Finder:
        def find_spec(self, *given):
            return None

        def find_distributions(self, context):
            return [PathDistribution(tmp_path / "lamps-1.dist-info")]

    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, Finder()])
    assert "lamps" in names()
