"""A program that prints how many audio devices a display on this machine would find. `showctl check` runs it."""

from PySide6.QtCore import QCoreApplication

from graphics.media.multimedia import multimedia_fault


def count_devices() -> int:
    if multimedia_fault():
        return 0
    from PySide6.QtMultimedia import QMediaDevices

    _application = QCoreApplication([])
    return len(QMediaDevices.audioOutputs())


if __name__ == "__main__":
    print(count_devices(), flush=True)
