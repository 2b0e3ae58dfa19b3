import json
import subprocess
import sys

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox

from hulldown_app.window import report_error
from hulldown_app.window.main import MainWindow
from tests.app.user import CTRL, Key
from tests.samples import raw, written

EDITS_AND_WAITS = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
from hulldown_app.window.main import MainWindow

folder, application = Path(sys.argv[1]), QApplication([])
window = MainWindow(QSettings(str(folder / "other.ini"), QSettings.Format.IniFormat), folder / "home")
window.open_path(folder / "file.json")
file = window.workspace.file
file.edit("Rename", file.design.changed(name="Unsaved"))
timer = QTimer(interval=50)
timer.timeout.connect(lambda: any(folder.glob("home/recovery/*/*.json")) and print("copied", flush=True))
timer.start()
QTimer.singleShot(30_000, application.quit)
application.exec()
"""


def another_window(user, folder):
    window = MainWindow(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat), folder / "home")
    user.qtbot.addWidget(window, before_close_func=lambda w: [space.file.history.setClean() for space in w.workspaces])
    return window


@pytest.mark.slow
def test_work_comes_back_after_the_process_is_killed_and_not_while_it_lives(user, tmp_path):
    path = written(tmp_path, raw("platoon"))
    with subprocess.Popen([sys.executable, "-c", EDITS_AND_WAITS, tmp_path], stdout=subprocess.PIPE, text=True) as app:
        try:
            assert app.stdout.readline() == "copied\n"
            assert another_window(user, tmp_path).workspaces == []
        finally:
            app.kill()
    (recovered,) = another_window(user, tmp_path).workspaces
    assert (recovered.file.design.name, recovered.file.path, recovered.file.modified) == ("Unsaved", path, True)
    assert json.loads(path.read_text()) == raw("platoon") and len(list(tmp_path.glob("home/recovery/*/*.json"))) == 1


def test_saving_or_discarding_leaves_nothing_to_recover(user, tmp_path):
    def copies():
        user.window.autosave.check_files()
        return len(list(tmp_path.glob("home/recovery/*/*.json")))

    user.window.open_path(written(tmp_path, raw("platoon")))
    user.fill(user.page.limit, "60")
    assert copies() == 1
    user.key(Key.Key_S, CTRL)
    assert copies() == 0
    user.fill(user.page.limit, "70")
    assert copies() == 1
    with user.answering(QMessageBox.StandardButton.Discard):
        user.key(Key.Key_W, CTRL)
    assert copies() == 0


def test_a_cut_off_file_offers_its_backup_and_mending_it_does_not_spoil_that(user, tmp_path):
    path = written(tmp_path, raw("platoon"))
    user.window.open_path(path)
    user.fill(user.page.limit, "60")
    user.key(Key.Key_S, CTRL)
    user.key(Key.Key_W, CTRL)
    path.write_bytes(path.read_bytes()[:200])
    user.window.open_path(path)
    assert "may have been cut off. This is its backup" in user.screen and user.design.limit == 50
    assert len(path.read_bytes()) == 200
    user.key(Key.Key_S, CTRL)
    assert json.loads(path.read_text("utf-8"))["limit"] == 50
    assert json.loads((tmp_path / "file.json.bak").read_text()) == raw("platoon")


@pytest.mark.slow
def test_a_change_on_disk_is_noticed_and_reloading_can_be_undone(user, tmp_path):
    user.window.open_path(written(tmp_path, raw("platoon")))
    user.fill(user.page.limit, "60")
    user.key(Key.Key_S, CTRL)
    user.window.autosave.check_files()
    assert "Another program" not in user.screen
    written(tmp_path, raw("platoon") | {"limit": 100})
    user.sees("Another program has changed")
    user.press("Reload")
    assert user.design.limit == 100 and not user.window.workspace.file.modified and "Another" not in user.screen
    user.press("Undo")
    assert user.design.limit == 60


@pytest.mark.slow
def test_a_recovery_folder_that_cannot_be_written_is_said_once_and_stops_nothing(user, tmp_path):
    (tmp_path / "home").write_text("a file where the folder should be")
    user.press("Baker Platoon")
    user.fill(user.page.limit, "60")
    user.sees("cannot be copied for recovery")
    assert user.design.limit == 60


def test_an_unexpected_exception_is_logged_and_shown(user, tmp_path):
    report_error(user.window, tmp_path / "logs" / "errors.log", KeyError, KeyError("boom"), None)
    assert "KeyError: 'boom'" in (tmp_path / "logs" / "errors.log").read_text()
    assert "Your files are still open" in user.screen and user.window.isVisible()
