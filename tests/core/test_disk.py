"""Writing a file: what is kept, what is spared, and what the system may do meanwhile."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from hulldown_core.documents import disk
from hulldown_core.documents.disk import write_file
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import save
from tests.samples import document, raw, written

PLATOON = document(raw("platoon"))


@pytest.fixture
def path(tmp_path):
    return written(tmp_path, raw("platoon"))


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def limits(*paths):
    return [load(path).limit for path in paths]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("fields", [raw("flick"), raw("platoon") | {"version": 9}, raw("platoon") | {"limit": "x"}])
def test_any_hulldown_file_that_is_replaced_is_kept(tmp_path, fields, encoding):
    old = json.dumps(fields).encode(encoding)
    (tmp_path / "a.json").write_bytes(old)
    for output in (b"%PDF one", b"%PDF two"):
        write_file(tmp_path / "a.json", output)
    assert (tmp_path / "a.json").read_bytes() == b"%PDF two" and (tmp_path / "a.json.bak").read_bytes() == old


def test_another_programs_file_gets_no_backup(tmp_path):
    for output in (b"one", b"two"):
        write_file(tmp_path / "a.csv", output)
    assert names(tmp_path) == ["a.csv"]


def test_saving_again_with_no_edit_leaves_the_backup_alone(path):
    for _ in range(3):
        save(PLATOON.changed(limit=77), path)
    assert limits(path, disk.backup_of(path)) == [77, 50]


def test_a_damaged_file_is_kept_beside_its_good_backup(path):
    save(PLATOON.changed(limit=77), path)
    cut_off = path.read_bytes()[:100]
    path.write_bytes(cut_off)
    save(PLATOON.changed(limit=88), path)
    assert limits(path, disk.backup_of(path)) == [88, 50]
    assert path.with_name("file.json.unreadable.bak").read_bytes() == cut_off


def test_an_input_is_updated_only_with_its_own_kind(path):
    with pytest.raises(FileError, match="would replace the file that is read"):
        save(document(raw("flick")), path, [path])
    assert names(path.parent) == ["file.json"]
    save(PLATOON.changed(limit=77), path, [path])
    assert limits(path, disk.backup_of(path)) == [77, 50]


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_under_another_name(path, link):
    other = path.with_name("other.csv")
    try:
        link(path, other)
    except OSError:
        pytest.skip("this account or this disk cannot make such links")
    with pytest.raises(FileError, match="would replace the file that is read"):
        write_file(other, b"rows", [path])
    assert limits(path, other) == [50, 50]


def test_a_backup_that_is_being_read_is_not_replaced(path):
    save(PLATOON.changed(limit=77), path)
    with pytest.raises(FileError, match="its backup would replace"):
        write_file(path, b"%PDF", [disk.backup_of(path)])
    assert limits(path, disk.backup_of(path)) == [77, 50]


def test_a_disk_that_refuses_permissions_still_takes_the_file(path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(shutil, "copymode", refuse)
    save(PLATOON.changed(limit=77), path)
    assert limits(path, disk.backup_of(path)) == [77, 50]


@pytest.mark.skipif(sys.platform == "win32", reason="about Unix's permissions")
def test_a_private_file_and_its_backup_stay_private(path):
    path.chmod(0o600)
    save(PLATOON.changed(limit=77), path)
    assert [file.stat().st_mode & 0o777 for file in path.parent.iterdir()] == [0o600, 0o600]


def held_for(tries, method, monkeypatch):
    """As Windows refuses a file that a scanner has open."""
    real, refusals = getattr(Path, method), iter(range(tries))

    def held(*arguments):
        if next(refusals, None) is not None:
            raise PermissionError
        return real(*arguments)

    monkeypatch.setattr(disk, "PAUSES", (0,) * 5)
    monkeypatch.setattr(Path, method, held)


@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_a_file_that_is_held_for_a_moment_is_waited_for(path, monkeypatch, method):
    held_for(3, method, monkeypatch)
    save(PLATOON.changed(limit=77), path)
    assert limits(path, disk.backup_of(path)) == [77, 50]


@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_one_that_stays_held_is_left_whole_with_no_scraps(path, monkeypatch, method):
    held_for(1000, method, monkeypatch)
    with pytest.raises(FileError, match="another program"):
        save(PLATOON.changed(limit=77), path)
    assert limits(path) == [50] and names(path.parent) == ["file.json"]


def test_a_file_that_is_really_open_is_saved_once_it_is_closed(path, monkeypatch):
    """Only Windows has to wait."""
    with path.open("rb") as reader:
        monkeypatch.setattr(disk.time, "sleep", lambda _: reader.close())
        save(PLATOON.changed(limit=77), path)
        assert reader.closed == (sys.platform == "win32")
    assert limits(path, disk.backup_of(path)) == [77, 50]


def test_a_save_that_fails_at_the_last_step_leaves_the_earlier_backup(path, monkeypatch):
    save(PLATOON.changed(limit=77), path)
    replace = Path.replace

    def only_the_file_is_held(draft, target):
        if target.name == path.name:
            raise PermissionError
        return replace(draft, target)

    monkeypatch.setattr(disk, "PAUSES", ())
    monkeypatch.setattr(Path, "replace", only_the_file_is_held)
    with pytest.raises(FileError, match="another program"):
        save(PLATOON.changed(limit=88), path)
    assert limits(path, disk.backup_of(path)) == [77, 50]


def test_a_full_disk_costs_neither_the_file_nor_its_backup(path, monkeypatch):
    save(PLATOON.changed(limit=77), path)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        save(PLATOON.changed(limit=88), path)
    assert limits(path, disk.backup_of(path)) == [77, 50] and len(names(path.parent)) == 2
