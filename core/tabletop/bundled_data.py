"""The folders of data that come with Tabletop.

Private: any release can change it.
"""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parent.parent


def folder(name: str) -> Path:
    """A bundled folder: the checkout's own in an editable install, else the one in the wheel."""
    in_checkout = _PACKAGE.parent.name == "core" and (_CHECKOUT / "pyproject.toml").is_file()
    return _CHECKOUT / name if in_checkout else _PACKAGE / "data" / name
