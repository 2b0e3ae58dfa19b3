"""The CPU time of each frame of a whole skirmish game, on the bundled missions with most tanks and most terrain.

python3 run.py python -m tests.benchmarks.animation
"""

import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time, thread_time

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hulldown_app.sandbox.skirmish.page import SkirmishSandbox
from hulldown_app.window.main import MainWindow
from hulldown_core.bots.players import BotPlayer
from tests.samples import bundled_missions

FRAME = 1 / 60
SEED = 3


def largest_missions():
    missions = {name: mission for name, mission in bundled_missions().items() if mission.game == "skirmish"}
    most_tanks = max(missions, key=lambda name: sum(len(platoon.tanks) for platoon in missions[name].platoons))
    most_terrain = max(missions, key=lambda name: len(missions[name].terrain))
    return {name: missions[name] for name in (most_tanks, most_terrain)}


def open_game(window, mission):
    window.open_document(mission)
    window.workspace.go("play")
    QTest.qWait(500)
    page = next(page for page in window.findChildren(SkirmishSandbox) if page.isVisible())
    page.game.restart(page.game.scenario, SEED)
    return page


def frames(page):
    """Plays a game, and yields each frame's act and its cost: all that the window's thread does to show it."""
    game, animator = page.game, page.animator
    bots = [BotPlayer("standard").seated("skirmish", Random(side)) for side in range(2)]
    while not game.over:
        game.answer(bots[game.asked_side](game.record.state))
        animator.timer.stop()
        for _ in range(3):  # the next question is laid out
            QApplication.processEvents()
        while animator.running:
            began, beat = thread_time(), animator.frame.beat
            animator.advance(FRAME)
            animator.timer.stop()
            QApplication.processEvents()
            if animator.running:
                act = type(beat.act).__name__ if animator.frame.beat is beat else "between two acts"
                yield act, thread_time() - began


def share_of_a_core(seconds):
    began = process_time()
    waiting = QEventLoop()
    QTimer.singleShot(1000 * seconds, waiting.quit)
    waiting.exec()
    return (process_time() - began) / seconds


def summary(times):
    late = sum(time > FRAME for time in times) / len(times)
    worst = quantiles(times, n=100, method="inclusive")[-1]
    return f"{len(times)} frames, median {1000 * median(times):.1f} ms, 99% in {1000 * worst:.1f} ms, {late:.1%} late"


def main():
    QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat), Path(folder))
        window.resize(1366, 768)
        window.show()
        for name, mission in largest_missions().items():
            page = open_game(window, mission)
            by_act = defaultdict(list)
            for act, time in frames(page):
                by_act[act].append(time)
            print(f"{name}: {summary([time for times in by_act.values() for time in times])}")
            for act, times in by_act.items():
                print(f"  {act}: {summary(times)}")
            page.refresh()
            drifting, _, still = share_of_a_core(6), share_of_a_core(4), share_of_a_core(5)
            print(f"  of a core: {drifting:.1%} while the smoke drifts, and then {still:.1%}")


if __name__ == "__main__":
    main()
