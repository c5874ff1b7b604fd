import os
import stat

import pytest

from showctl.files import replace_file, replacing
from tests.marks import needs_posix


def test_a_failure_keeps_the_old_file_and_leaves_no_draft(tmp_path):
    path = tmp_path / "new folder" / "rig.toml"
    replace_file(path, b"old")
    with pytest.raises(ValueError, match="halfway"), replacing(path) as draft:
        draft.write_bytes(b"ne")
        raise ValueError("halfway")
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == {path: b"old"}


@needs_posix("file modes")
def test_a_private_file_is_private_from_the_start(tmp_path):
    path = tmp_path / "state" / "keys.json"
    with replacing(path, private=True) as draft:
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path.parent, path)] == [0o700, 0o600]


@needs_posix("a way to sync a folder")
def test_the_file_is_synced_before_the_rename_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "show.toml", []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, path.exists())))
    replace_file(path, b"title")
    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
