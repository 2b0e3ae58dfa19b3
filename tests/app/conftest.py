import json
import sys

import pytest
from PySide6.QtCore import QSettings

from hulldown_app.cli import main
from hulldown_app.dialogs import questions
from hulldown_app.widgets.pace import pace
from hulldown_app.window.main import MainWindow
from tests.app.user import User


def leave_nothing_to_ask(window):
    for workspace in window.workspaces:
        workspace.file.history.setClean()
        workspace.may_leave = lambda: True


@pytest.fixture(autouse=True)
def meter_off(monkeypatch):
    """Or every test that opens a table would play games."""
    monkeypatch.setattr("hulldown_app.preferences.METER_AT_FIRST", "off")


@pytest.fixture(autouse=True)
def no_animation(monkeypatch):
    monkeypatch.setattr("hulldown_app.preferences.PACE_AT_FIRST", "instant")
    monkeypatch.setattr(pace(), "chosen", "instant")


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(questions, "_last_folder", [])  # or a dialog would start among another test's files
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("language", "en")
    window = MainWindow(settings, tmp_path / "home")
    qtbot.addWidget(window, before_close_func=leave_nothing_to_ask)
    window.resize(1366, 730)
    with qtbot.waitActive(window):
        window.show()
    return User(qtbot, window)


@pytest.fixture
def hulldown(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["hulldown", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, run.err = capsys.readouterr()
        assert ended.value.code == status, run.err
        return run.err if status == 2 else json.loads(out) if "--json" in arguments else out

    return run
