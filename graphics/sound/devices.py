"""A program that exits with whether a display on this machine would find an audio device. `showctl check` runs it."""

import sys

from PySide6.QtCore import QCoreApplication

from graphics.media.multimedia import multimedia_fault
from showctl.protocol.outputs import NO_AUDIO_DEVICE_STATUS


def count_devices() -> int:
    if multimedia_fault():
        return 0
    from PySide6.QtMultimedia import QMediaDevices

    _application = QCoreApplication([])
    return len(QMediaDevices.audioOutputs())


if __name__ == "__main__":
    sys.exit(0 if count_devices() else NO_AUDIO_DEVICE_STATUS)
