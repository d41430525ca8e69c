"""Symlinks, which Windows allows only to some users."""

import contextlib

import pytest


def symlink_or_skip(link, target):
    with contextlib.suppress(OSError):
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("this user cannot make symlinks")
