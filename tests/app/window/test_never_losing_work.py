import json
import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from hulldown_app.widgets.fields import NameField, ProseField
from hulldown_app.window import report_error
from hulldown_core.documents.reader import load
from tests.app.user import CTRL, Key
from tests.app.window.windows import another_window, crash, start_again
from tests.samples import DATA, raw, written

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


@pytest.mark.slow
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


@pytest.mark.slow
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


def copy_for_recovery(user, folder):
    user.window.autosave.check_files()
    return next(map(load, folder.glob("home/recovery/*/*.json")), None)


@pytest.mark.slow
def test_text_still_being_typed_is_copied_and_the_typing_goes_on_undisturbed(user, tmp_path):
    user.window.open_path(written(tmp_path, raw("platoon")))
    field, history = user.page.name, user.window.workspace.file.history
    field.setFocus()
    field.setCursorPosition(4)
    QTest.keyClicks(field, " Fox")
    assert copy_for_recovery(user, tmp_path).name == "Able Fox Platoon"
    assert field.hasFocus() and field.cursorPosition() == 8 and field.isUndoAvailable()
    assert history.count() == 0 and user.design.name == "Able Platoon"
    for _ in " Fox":
        user.key(Key.Key_Backspace)
    assert copy_for_recovery(user, tmp_path) is None
    QTest.keyClicks(field, "st")
    assert crash(user, tmp_path).design.name == "Ablest Platoon"


def type_in_every_field(user, folder):
    """The copy must be what ending the typing then gives. Returns how many fields there were."""
    file = user.window.workspace.file
    count = len(user.visible(NameField) + user.visible(ProseField))
    for index in range(count):
        field = (user.visible(NameField) + user.visible(ProseField))[index]
        steps = file.history.count()
        field.setFocus()
        QTest.keyClicks(field, "zq")
        copy = copy_for_recovery(user, folder)
        assert field.hasFocus() and file.history.count() == steps and user.top is user.window
        field.clearFocus()
        assert copy == file.carrying() and file.history.count() == steps + 1, field.accessibleName()
    return count


@pytest.mark.slow
@pytest.mark.parametrize("name", ["platoon-1", "flick-1", "catalog-1", "campaign-1"])
def test_every_text_field_of_every_editor_is_copied_as_typed(user, tmp_path, name):
    user.window.open_document(load(DATA / "frozen" / f"{name}.json"))
    user.press("Edit")
    assert type_in_every_field(user, tmp_path)
    if name == "campaign-1":
        user.page.view.select("a")
        assert type_in_every_field(user, tmp_path)
        user.page.open_mission("a")
        assert type_in_every_field(user, tmp_path)
        user.page.guest.setCurrentIndex(1)
        assert type_in_every_field(user, tmp_path)


def crash_with_an_edit(user, folder, meanwhile):
    path = written(folder, raw("platoon"))
    user.window.open_path(path)
    user.fill(user.page.limit, "60")
    user.window.autosave.check_files()
    meanwhile()
    return crash(user, folder), path


@pytest.mark.slow
def test_recovered_work_says_that_its_file_has_changed_and_asks_before_replacing_it(user, tmp_path):
    user, path = crash_with_an_edit(user, tmp_path, lambda: written(tmp_path, raw("platoon") | {"limit": 100}))
    user = crash(user, tmp_path)
    assert "has since been changed" in user.screen and user.design.limit == 60
    user.window.prefer("unit", "in")
    assert user.button("Reload")
    with user.answering(QMessageBox.StandardButton.Cancel):
        user.key(Key.Key_S, CTRL)
    assert load(path).limit == 100
    with user.answering(QMessageBox.StandardButton.Ok):
        user.key(Key.Key_S, CTRL)
    assert (load(path).limit, load(tmp_path / "file.json.bak").limit) == (60, 100)


@pytest.mark.slow
def test_recovered_work_whose_file_is_as_it_was_saves_without_a_question(user, tmp_path):
    user, path = crash_with_an_edit(user, tmp_path, lambda: None)
    assert "unsaved work" in user.screen and "has since" not in user.screen
    user.key(Key.Key_S, CTRL)
    assert load(path).limit == 60


@pytest.mark.slow
@pytest.mark.parametrize(("seconds_later", "warned"), [(-60, False), (60, True)])
def test_a_released_recovery_copy_opens_whole_and_is_compared_by_its_age(user, tmp_path, seconds_later, warned):
    path = written(tmp_path, raw("skirmish"))
    folder = tmp_path / "home" / "recovery" / "crashed"
    folder.mkdir(parents=True)
    copy = shutil.copyfile(DATA / "frozen" / "skirmish-1.json", folder / "work.json")
    (folder / "work.path").write_bytes(bytes(path))
    os.utime(path, (0, copy.stat().st_mtime + seconds_later))
    user = start_again(user, tmp_path)
    assert (user.design, user.window.workspace.file.path) == (load(DATA / "frozen" / "skirmish-1.json"), path)
    assert ("has since been changed" in user.screen) == warned
