"""A drag step with its live checks and repaint, and the time until the window is up.

python -m tests.benchmarks.editor
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.window.main import MainWindow

SIDE = 900  # of the table, in mm
TABLES_A_ROW = 5
FARMHOUSE = (640, 530)

UNTIL_SHOWN = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
def first_frame(self):
    next(w for w in self.topLevelWidgets() if w.isVisible()).grab()
    os._exit(0)
QApplication.exec = first_frame
"""
EMPTY = UNTIL_SHOWN + "application = QApplication([]); window = QMainWindow(); window.show(); application.exec()"
HULLDOWN = UNTIL_SHOWN + "from hulldown_app.cli import main; main()"


def drag_step(window, copies):
    """Barkmann's Corner's nine pieces, on so many tables side by side."""
    corner = hulldown_scenarios.example("barkmanns-corner")
    shifts = [(SIDE * (n % TABLES_A_ROW), SIDE * (n // TABLES_A_ROW)) for n in range(copies)]
    terrain = []
    for east, north in shifts:
        for piece in corner.terrain:
            terrain.append(piece.changed(id=f"{piece.id}-{east}-{north}", x=piece.x + east, y=piece.y + north))
    last_east, last_north = shifts[-1]
    table = {"width": last_east + SIDE, "depth": last_north + SIDE}
    window.open_document(corner.changed(terrain=terrain, table=table))
    QTest.qWait(1500)
    view = window.workspace.pages["edit"].table.view
    start = view.to_screen(FARMHOUSE).toPoint()
    times = []
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    for step in range(5, 105):
        began = perf_counter()
        QTest.mouseMove(view, start - QPoint(step, 0))
        QApplication.processEvents()
        times.append(perf_counter() - began)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=start)
    return median(times)


def start_up(code):
    began = perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""})
    return perf_counter() - began


def main():
    empty_times, our_times = [], []
    for _ in range(7):  # in turn, so that a busy spell slows both
        empty_times.append(start_up(EMPTY))
        our_times.append(start_up(HULLDOWN))
    empty = median(empty_times)
    ours = median(our_times)
    print(f"start-up: {ours:.2f} s against {empty:.2f} s for an empty window, ratio {ours / empty:.1f}")
    QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat), Path(folder))
        window.resize(1366, 730)
        window.show()
        usual = drag_step(window, 1)
        tenfold = drag_step(window, 10)
    print(
        f"drag step: {1000 * usual:.1f} ms; ten times the pieces {1000 * tenfold:.1f} ms, ratio {tenfold / usual:.1f}"
    )


if __name__ == "__main__":
    main()
