from contextlib import ExitStack, closing

import pytest

from tests.devices.buzzers.stand_ins import Captured, PtyBoard, VirtualStick, start_reader


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def captured():
    return Captured()


@pytest.fixture
def board(tmp_path, cleanup):
    def plug_in(name="board", **keys):
        board = PtyBoard(tmp_path / name, **keys)
        cleanup.callback(board.unplug)
        return board

    return plug_in


@pytest.fixture
def stick(cleanup):
    def plug_in():
        stick = VirtualStick()
        cleanup.callback(stick.unplug)
        return stick

    return plug_in


@pytest.fixture
def reader(cleanup):
    return lambda show, **keys: cleanup.enter_context(closing(start_reader(show, **keys)))
