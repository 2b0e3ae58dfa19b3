"""Edits and drag steps at the usual size and at ten times it, each with its checks and repaint, and start-up.

python3 run.py python -m tests.benchmarks.editor
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, thread_time

from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.window.main import MainWindow
from hulldown_core.campaign.history import spliced
from hulldown_core.documents.carried_entries import with_platoon_file
from hulldown_core.documents.run import GameResult
from tests.core.campaign.samples import club, result
from tests.samples import document, raw

SIDE = 900  # of the table, in mm
TABLES_A_ROW = 5
FARMHOUSE = (640, 530)
REPEATS = 9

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


def cost(window, edit):
    """The CPU time of the window's thread, until the edit is on the screen and no event is left."""
    file = window.workspace.file
    file.history.resetClean()  # as it is for all but the first edit, which also marks the tab
    times = []
    for _ in range(REPEATS):
        QTest.qWait(200)  # for the work that the last one left to other threads
        began = thread_time()
        edit()
        for _ in range(3):  # a layout may ask for another, and the repaint comes last
            QApplication.processEvents()
        times.append(thread_time() - began)
        window.workspace.undo()
    return median(times)


def platoon_of(tanks):
    whole = document(raw("platoon-50"))
    return whole.changed(tanks=whole.tanks[:tanks], limit=whole.limit * tanks // len(whole.tanks))


def builder_edits(window, builder):
    def rename():
        field = next(iter(builder.tanks.cards.values())).call_sign
        field.insert("x")
        field.editingFinished.emit()

    def change_nation():
        builder.nation.display("germany")
        builder.nation.activated.emit(builder.nation.currentIndex())

    catalog = builder.catalog_list
    costs = {"a call sign": cost(window, rename)}
    catalog.offer_cards(None)
    costs["a card"] = cost(window, lambda: catalog.card_picked.emit("tool-kit"))
    catalog.tabs.setCurrentIndex(0)
    costs["the nation"] = cost(window, change_nation)
    costs["a new tank"] = cost(window, lambda: catalog.tank_picked.emit("m10"))
    return costs


def in_a_platoon(window, size):
    window.open_document(platoon_of(5 * size))
    repaint = {"no edit, but a repaint of the whole window": cost(window, window.update)}
    return repaint | builder_edits(window, window.workspace.pages["edit"])


def in_a_scenario(window, size):
    window.open_document(with_platoon_file(document(raw("skirmish")), 0, platoon_of(5 * size)))
    editor = window.workspace.pages["edit"]
    editor.setCurrentWidget(editor.sides[0])
    return builder_edits(window, editor.sides[0].builder)


def in_a_refit(window, size):
    campaign = club(2, 1)
    ana, bo = campaign.run.players
    players = [ana.changed(platoon=platoon_of(5 * size).bare()), bo]
    rules = campaign.carry_over.changed(budget=150 * size)
    window.open_document(campaign.changed(run=campaign.run.changed(players=players), carry_over=rules))
    page = window.workspace.pages["play"]
    QTest.qWait(200)
    page.overview.standings.players.cards[0].refit.click()
    return builder_edits(window, page.guest.builder)


def in_a_run(window, size):
    """Ten times the players and ten times the rounds make over a hundred times the results."""
    rounds = 5 * size
    window.open_document(club(6 * size, rounds))
    file = window.workspace.file
    end = len(file.design.run.entries)
    latest = GameResult.validated(result(rounds, "a", "us", p0={}, p1={}))
    first = file.design.run.entries[0].changed(outcome="draw")
    edits = {
        "a result": lambda: file.edit("", spliced(file.design, slice(end, end), latest)),
        "the first result, corrected": lambda: file.edit("", spliced(file.design, slice(0, 1), first)),
    }
    return {name: cost(window, edit) for name, edit in edits.items()}


def in_a_drag(window, size):
    return {"a step": drag_step(window, size)}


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
        began = thread_time()
        QTest.mouseMove(view, start - QPoint(step, 0))
        QApplication.processEvents()
        times.append(thread_time() - began)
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
        for measure in (in_a_platoon, in_a_scenario, in_a_refit, in_a_run, in_a_drag):
            print(measure.__name__.replace("_", " "))
            usual = measure(window, 1)
            tenfold = measure(window, 10)
            for name, time in usual.items():
                larger = tenfold[name]
                print(
                    f"  {name}: {1000 * time:.1f} ms; ten times the size {1000 * larger:.1f} ms, × {larger / time:.1f}"
                )


if __name__ == "__main__":
    main()
