"""What must start quickly imports no slow library."""

import subprocess
import sys

import pytest

SLOW = {"av", "charset_normalizer", "jinja2", "numpy", "openpyxl", "rich"}


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [("showctl.controller.__main__", SLOW | {"python_calamine"}), ("consoles.launcher.__main__", SLOW)],
)
def test_slow_libraries_wait_until_they_are_needed(module, unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert module in loaded
    assert unwanted.intersection(loaded) == set()
