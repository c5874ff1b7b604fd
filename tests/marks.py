"""Marks for tests that need what only some systems have. Each takes the words that finish "needs ..."."""

import ctypes
import sys

import pytest

WINDOWS = sys.platform == "win32"
LINUX = sys.platform == "linux"
WINE = WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def needs_linux(what):
    return pytest.mark.skipif(not LINUX, reason=f"needs {what}, which only Linux has")


def needs_posix(what):
    return pytest.mark.skipif(WINDOWS, reason=f"needs {what}, which Windows lacks")


def needs_more_than_wine(what):
    """The test still runs on real Windows."""
    return pytest.mark.skipif(WINE, reason=f"needs {what}, which Wine lacks")
