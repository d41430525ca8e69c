"""Moving the user's cache, state and data folders, on any system."""

import os


def variables_for(home):
    """The environment that puts them all under `home`."""
    found = {}
    for kind in ("cache", "state", "data"):
        found |= _variables(home, kind)
    return found


def move(monkeypatch, home, kind):
    """Put one of them at `home/kind`. On Windows they are one folder, so the others follow."""
    for name, value in _variables(home, kind).items():
        monkeypatch.setenv(name, value)


def _variables(home, kind):
    names = f"XDG_{kind.upper()}_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"
    return dict.fromkeys(names, os.path.join(home, kind))
