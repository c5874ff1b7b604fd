import subprocess
from pathlib import Path

from tests.support import need

SKETCH = Path(__file__).parents[3] / "scripts" / "buzzer_board" / "buzzer_board.ino"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")


def test_the_sketch_compiles_for_an_uno_without_a_warning():
    need("avr-g++")
    includes = (f"-I{ARDUINO / folder}" for folder in ("cores/arduino", "variants/standard"))
    flags = ["-mmcu=atmega328p", "-DF_CPU=16000000L", "-std=gnu++11", "-Os", "-Wall", "-Wextra", "-fsyntax-only"]
    command = ["avr-g++", *flags, *includes, "-include", "Arduino.h", "-x", "c++", str(SKETCH)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
