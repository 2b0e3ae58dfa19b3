import pytest
from PySide6.QtCore import QSettings

from hulldown_app.window.main import MainWindow
from tests.app.user import User


@pytest.fixture
def user(qtbot, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("language", "en")
    window = MainWindow(settings, tmp_path / "home")
    qtbot.addWidget(window, before_close_func=lambda w: [space.file.history.setClean() for space in w.workspaces])
    window.resize(1366, 730)
    with qtbot.waitActive(window):
        window.show()
    return User(qtbot, window)
