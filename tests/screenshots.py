"""Makes the manual's pictures again: python -m tests.screenshots"""

import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.window.main import MainWindow
from hulldown_core.geometry import Pose
from tests.samples import ROOT

# Deployment, and then turn after turn of moves, up to the Panther's choice of target.
BARKMANN = [
    *(Pose(500, 120, 90), Pose(270, 120, 90), Pose(420, 780, 270)),
    *(Pose(500, 215, 90), Pose(500, 310, 90), Pose(270, 215, 90), Pose(270, 310, 90)),
    *(Pose(405, 690, 262), Pose(392, 600, 262)),
]


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def main():
    QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        settings.setValue("language", "en")
        window = MainWindow(settings, Path(folder))
        window.resize(1366, 730)
        window.show()
        window.open_document(hulldown_scenarios.example("barkmanns-corner"))
        window.workspace.go("play")
        playing = window.workspace.playing
        playing.restart(playing.scenario, 1944)
        for answer in BARKMANN:
            playing.answer(answer)
        wait(1000)
        window.grab().save(str(ROOT / "docs" / "pictures" / "sandbox.png"))


if __name__ == "__main__":
    main()
