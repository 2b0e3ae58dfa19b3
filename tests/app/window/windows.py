"""Closing the window, or losing it to a crash, and starting again with the same folders."""

from PySide6.QtCore import QSettings

from hulldown_app.window.main import MainWindow
from tests.app.conftest import leave_nothing_to_ask
from tests.app.user import User


def another_window(user, folder):
    window = MainWindow(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat), folder / "home")
    user.qtbot.addWidget(window, before_close_func=leave_nothing_to_ask)
    return window


def start_again(user, folder):
    window = another_window(user, folder)
    window.resize(1366, 730)
    with user.qtbot.waitActive(window):
        window.show()
    return User(user.qtbot, window)


def reopen(user, folder):
    assert user.window.close()
    return start_again(user, folder)


def crash(user, folder):
    """After one more copy, nothing runs, and the lock is free as that of a dead process is."""
    user.window.autosave.check_files()
    user.window.autosave.stop()
    user.window._recovery._lock.unlock()
    user.window.hide()
    return start_again(user, folder)
