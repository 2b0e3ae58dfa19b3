"""What keeps a monkey's run repeatable and harmless: no clock, no thread, no chance, and nothing outside a folder."""

import random
import sys
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from unittest.mock import MagicMock

from PySide6.QtCore import QElapsedTimer, QThread, QTimer
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from hulldown_app import jobs
from hulldown_core.bots.players import BotPlayer
from hulldown_core.flick.hands import successes
from hulldown_core.games import GAMES
from hulldown_core.lab.experiment import FEWEST_GAMES

NEVER_MS = 10**9
# How often a job may report progress. One that needs more stays under way until it is cancelled.
USUAL_TICKS = 2000
COSTLY_TICKS = {
    "hulldown_app.editors.table.fairness_meter": 20,
    "hulldown_app.lab.page": 20,
    "hulldown_app.printing.page": 80,
    "hulldown_app.sandbox.bot_turns": 30,
}


class Enclosure:
    """Timers fire and jobs run only in `let_time_pass`. Exceptions in slots are gathered in `errors`."""

    def __init__(self, monkeypatch, folder, seed):
        self.errors = []
        self._folder = folder
        self._random = random.Random(seed)
        self._waiting_jobs = []
        self._ticks_left = 0
        monkeypatch.setattr(sys, "excepthook", lambda _, error, __: self.errors.append(error))
        self.watchdog = QTimer(interval=1000)
        self.watchdog.timeout.connect(self._break_out)
        self.watchdog.start()
        self._stop_the_clock(monkeypatch)
        self._load_the_dice(monkeypatch)
        self._shrink_simulations(monkeypatch)
        self._shut_out_the_world(monkeypatch)

    def _break_out(self):
        """The monkey cannot act while an event loop runs under it, so the test would hang."""
        blocker = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if blocker and QThread.currentThread().loopLevel():
            self.errors.append(AssertionError(f"{blocker} blocks, and needs a stand-in"))
            blocker.close()

    def _stop_the_clock(self, monkeypatch):
        start, report = QTimer.start, jobs.Progress.__call__

        def counted(progress, fraction):
            self._ticks_left -= 1
            if self._ticks_left < 0:
                raise jobs.Cancelled
            report(progress, fraction)

        monkeypatch.setattr(QTimer, "start", lambda timer, *_: start(timer, NEVER_MS))
        monkeypatch.setattr(QElapsedTimer, "restart", lambda _: 2000)
        monkeypatch.setattr(jobs.Progress, "__call__", counted)
        monkeypatch.setattr(jobs, "_submit", self._submit)

    def _load_the_dice(self, monkeypatch):
        monkeypatch.setattr("hulldown_app.games.live_game.randrange", self._random.randrange)
        monkeypatch.setattr("hulldown_app.editors.table.random_table.randrange", self._random.randrange)
        monkeypatch.setattr("hulldown_app.sandbox.flick.page.Random", lambda: self._random)

    def _shrink_simulations(self, monkeypatch):
        for name, game in list(GAMES.items()):
            monkeypatch.setitem(GAMES, name, replace(game, usual_games=FEWEST_GAMES, usual_runs=FEWEST_GAMES))
        monkeypatch.setattr("hulldown_app.lab.page.BotPlayer", lambda _, hand: BotPlayer("random", hand))
        monkeypatch.setattr("hulldown_app.lab.page.usual_jobs", lambda: 0)
        monkeypatch.setattr("hulldown_app.editors.table.fairness_meter.usual_jobs", lambda: 0)
        monkeypatch.setattr("hulldown_app.editors.table.fairness_meter.BotPlayer", lambda: BotPlayer("random"))
        monkeypatch.setattr("hulldown_app.sandbox.flick.aim_card.successes", lambda *plan: islice(successes(*plan), 2))

    def _shut_out_the_world(self, monkeypatch):
        def path_to_save():
            (suffix,) = dialog.return_value.setDefaultSuffix.call_args.args
            place = self._random.choice(["saved", "también guardado", "no such folder/saved"])
            return [str(self._folder / f"{place}.{suffix}")]

        dialog = MagicMock()
        dialog.getOpenFileName = lambda *_: (self._path_to_open(), "")
        dialog.getOpenFileNames = lambda *_: ([self._path_to_open()], "")
        dialog.return_value.exec = lambda: self._random.random() < 0.8
        dialog.return_value.selectedFiles = path_to_save
        monkeypatch.setattr("hulldown_app.dialogs.questions.QFileDialog", dialog)
        monkeypatch.setattr("hulldown_app.dialogs.manual.QDesktopServices", MagicMock())
        monkeypatch.setattr("hulldown_app.printing.page.ask_for_printer", lambda *_: None)
        monkeypatch.chdir(self._folder)
        QApplication.clipboard().clear()

    def _path_to_open(self):
        return str(self._random.choice([self._folder / "missing.json", *sorted(self._folder.glob("*.*"))]))

    def _submit(self, work, progress):
        future = Future()
        self._waiting_jobs.append((future, work, progress))
        return future

    def let_time_pass(self, window):
        """Every job that is waiting runs, and then every timer that has been started fires once."""
        while self._waiting_jobs:
            future, work, progress = self._waiting_jobs.pop(0)
            function = work.func if isinstance(work, partial) else work
            self._ticks_left = COSTLY_TICKS.get(function.__module__, USUAL_TICKS)
            if not future.cancelled():
                with suppress(jobs.Cancelled):
                    future.set_result(work(progress))
        for timer in window.findChildren(QTimer):
            if isValid(timer) and timer.isActive() and timer.interval() == NEVER_MS:
                if timer.isSingleShot():
                    timer.stop()
                timer.timeout.emit()
