"""Windows' paths, and its files that cannot be replaced while they are open."""

import sqlite3
import threading
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from showctl import files
from showctl.client.keys import private_path, read_private, write_private
from showctl.log.reader import sqlite_uri
from tests.support import PATIENCE


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\Quiz #1.showlog"), "file:////server/share/Quiz%20%231.showlog"),
        (PureWindowsPath(r"C:\Zoë\100%.showlog"), "file:///C:/Zo%C3%AB/100%25.showlog"),
        (PurePosixPath("/home/what?.showlog"), "file:///home/what%3F.showlog"),
    ],
)
def test_a_log_has_a_uri_with_no_host(path, uri):
    assert sqlite_uri(path) == uri


def test_sqlite_opens_that_uri(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "Zoë #1 100%.showlog")) as database:
        database.execute("PRAGMA user_version = 7")
    with closing(sqlite3.connect(f"{sqlite_uri(path)}?mode=ro", uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)


def test_keys_are_saved_while_a_reader_has_them_open(monkeypatch):
    """Only Windows refuses by itself, so elsewhere the refusal is made here."""
    monkeypatch.setattr(files, "IN_USE_SECONDS", PATIENCE)
    write_private("in-use.json", 1)
    reader, replace = private_path("in-use.json").open("rb"), Path.replace

    def replace_as_windows_does(draft, target):
        if not reader.closed:
            threading.Thread(target=reader.close).start()
            raise PermissionError
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    write_private("in-use.json", 2)
    assert read_private("in-use.json", int) == 2


def test_a_file_keeps_a_last_byte_of_ctrl_z(tmp_path):
    files.replace_file(tmp_path / "clip.mp4", b"one clip in 256 ends so\x1a")
    assert (tmp_path / "clip.mp4").read_bytes() == b"one clip in 256 ends so\x1a"


def test_a_file_that_stays_in_use_is_kept_and_reported(monkeypatch, tmp_path):
    def refuse(draft, target):
        raise PermissionError

    (path := tmp_path / "questions.xlsx").write_bytes(b"old")
    monkeypatch.setattr(files, "IN_USE_SECONDS", 0.03)
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError):
        files.replace_file(path, b"new")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: b"old"}
