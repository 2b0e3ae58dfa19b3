"""Files from the command line and from Finder, and where the file dialogs start."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog

from hulldown_app.cli import files
from hulldown_app.dialogs import questions
from hulldown_app.import_export.import_dialog import ImportDialog
from tests.samples import DATA, raw, written


@pytest.fixture
def opened(monkeypatch):
    """What the command hands to the window."""
    calls = []
    monkeypatch.setattr(files, "launch", lambda examples, paths: calls.append((examples, paths)) or 0)
    return calls


@pytest.fixture
def broken(tmp_path):
    path = tmp_path / "broken.json"
    path.write_text('{"format": "hulldown-platoon", "ver')
    return path


@pytest.mark.parametrize("command", [(), ("edit",)])
def test_several_files_and_spreadsheets_all_reach_the_window(hulldown, opened, command):
    paths = [DATA / "tanks.csv", DATA / "platoon.json", DATA / "flick.json"]
    hulldown(*command, *paths, "baker-platoon")
    assert opened == [(["baker-platoon"], paths)]


def test_a_broken_file_opens_the_window_if_it_has_a_backup(hulldown, opened, broken):
    assert "cut off" in hulldown(broken, status=2) and not opened
    written(broken.parent, raw("platoon"), "broken.json.bak")
    hulldown(broken)
    assert opened == [([], [broken])]


def test_one_broken_file_does_not_stop_the_others(hulldown, opened, broken):
    hulldown(broken, DATA / "platoon.json")
    assert "cut off" in hulldown.err and opened == [([], [broken, DATA / "platoon.json"])]


@pytest.mark.slow
def test_the_window_opens_its_own_files_and_imports_the_others_together(user, broken):
    written(broken.parent, raw("platoon"), "broken.json.bak")
    user.window.open_paths([DATA / "tanks.csv", broken, DATA / "cards.csv", DATA / "flick.json"])
    assert [space.file.path for space in user.window.workspaces] == [broken, DATA / "flick.json"]
    (dialog,) = user.window.findChildren(ImportDialog)
    user.qtbot.waitUntil(lambda: dialog.imported is not None, timeout=20_000)
    assert (len(dialog.imported.document.tanks), len(dialog.imported.document.cards)) == (27, 77)
    dialog.reject()


FINDER = """
from PySide6.QtGui import QFileOpenEvent
from hulldown_app.window import Application

application = Application()
application.files_wanted.connect(lambda paths: print(*(path.name for path in paths)) or application.quit())
events = [QFileOpenEvent(name) for name in ("/club/game.gst", "/club/usa.cat")]
for event in events:
    application.sendEvent(application, event)
application.exec()
"""


@pytest.mark.slow
def test_files_that_finder_opens_together_arrive_together():
    """In a process of its own, since there can be only one application."""
    path = os.pathsep.join(sys.path)
    done = subprocess.run(
        [sys.executable, "-c", FINDER],
        capture_output=True,
        text=True,
        timeout=120,
        env=os.environ | {"PYTHONPATH": path},
    )
    assert done.stdout.strip() == "game.gst usa.cat", done.stderr


def test_the_first_save_starts_in_documents_and_the_next_where_that_went(qapp, tmp_path, monkeypatch):
    documents, club = tmp_path / "Documents", tmp_path / "Club"
    documents.mkdir()
    club.mkdir()
    monkeypatch.setattr(questions, "_last_folder", [])
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    started = []

    def choose(dialog):
        started.append(Path(dialog.directory().path()))
        dialog.selectFile(str(club / "list.json"))
        return True

    monkeypatch.setattr(QFileDialog, "exec", choose)
    for beside in (None, None, documents / "other.json"):
        questions.ask_where(None, "Save", "List", "json", beside)
    assert started == [documents, club, documents]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Con", "hulldown-con.json"),  # a club's convention
        ("COM1.", "hulldown-com1.json"),
        ("Convoy", "convoy.json"),
        ('Act 1: "Who/what?" ...', "act-1-who-what.json"),
    ],
)
def test_the_suggested_name_is_one_that_windows_allows(qapp, tmp_path, monkeypatch, title, name):
    monkeypatch.setattr(questions, "_last_folder", [])
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    assert questions.ask_where(None, "Save", title, "json", tmp_path / "other.json") == tmp_path / name
