import subprocess
import sys

import pytest

import setup_environment
from tests.support import need


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has Qt's libraries to install")
def test_a_missing_system_library_is_named_with_its_package(tmp_path, monkeypatch):
    need("gcc")
    qt = tmp_path / "lib" / "python3" / "site-packages" / "PySide6" / "Qt" / "lib"
    qt.mkdir(parents=True)
    build = ["gcc", "-shared", "-x", "c", "/dev/null", "-x", "none", "-Wl,--no-as-needed", "-o"]
    subprocess.run([*build, "absent.so", "-Wl,-soname,libxcb-absent.so.7"], cwd=tmp_path, check=True)
    subprocess.run([*build, qt / "libQt6Widgets.so.6", "absent.so"], cwd=tmp_path, check=True)
    monkeypatch.setattr(setup_environment, "VENV", tmp_path)
    advice = setup_environment.missing_libraries(windows=True)
    assert "libxcb-absent.so.7" in advice and advice.endswith("sudo apt install libxcb-absent7")
