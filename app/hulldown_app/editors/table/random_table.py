"""Dealing a table, and looking at it before keeping it."""

from functools import partial
from random import randrange

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

import hulldown_scenarios
from hulldown_app.canvas.table_view import TableView
from hulldown_app.jobs import Job, Progress
from hulldown_app.widgets.controls import STRETCH, button, column, dialog_buttons, form, frame, label, row
from hulldown_app.widgets.fields import NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Scenario
from hulldown_core.editing.hands import Recipe
from hulldown_core.editing.random_table import random_table
from hulldown_core.games import scene_of
from hulldown_core.text import Message, UserError

SEEDS = 10_000


class DealOptions(QWidget):
    """The choices that only one game's tables have."""

    changed = Signal()

    @property
    def recipe(self) -> Recipe:
        return Recipe()


class RandomTableDialog(QDialog):
    """Shows random tables for a scenario. Once accepted, `scenario` has the one to keep."""

    def __init__(self, parent: QWidget, scenario: Scenario, options: DealOptions) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Deal a table"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._original = scenario
        self.scenario = scenario
        self.options = options
        options.changed.connect(self._deal)
        self._job = Job(self)
        self._view = TableView()
        self.seed = NumberField(0, SEEDS - 1, lambda _: self._deal())
        self.symmetric = switch(tr("Symmetric"), lambda _: self._deal(), on=True)
        self._refusal = label(role="error", wrap=True)
        self._bar = QProgressBar(textVisible=False)
        self._job.progressed.connect(lambda fraction: self._bar.setValue(round(100 * fraction)))
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Cancel)
        self.keep = buttons.addButton(tr("Use this table"), QDialogButtonBox.ButtonRole.AcceptRole)
        about = label(
            tr("Locked pieces stay, and the rest are replaced. The same seed deals the same table."), "muted", wrap=True
        )
        another = button(tr("Deal another"), self._reseed)
        side = column(
            about,
            options,
            form((tr("Seed"), self.seed)),
            self.symmetric,
            another,
            self._bar,
            self._refusal,
            STRETCH,
            buttons,
            margin=12,
        )
        self.setLayout(row(self._view, frame(side, width=310), spacing=0, grow=0))
        self.resize(900, 600)
        self._view.display(scene_of(scenario, hulldown_scenarios.catalog()))
        self._reseed()

    def _reseed(self) -> None:
        self.seed.display(randrange(SEEDS))
        self._deal()

    def _deal(self) -> None:
        self.keep.setEnabled(False)
        self._bar.show()
        seed, symmetric = int(self.seed.amount), self.symmetric.isChecked()
        deal = partial(_table_or_refusal, self._original, seed, symmetric, self.options.recipe)
        self._job.start(deal, self._show)

    def _show(self, outcome: Scenario | Message) -> None:
        self._bar.hide()
        if isinstance(outcome, Message):
            self._refusal.setText(words(outcome))
            return
        self._refusal.setText("")
        self.scenario = outcome
        self._view.display(scene_of(outcome, hulldown_scenarios.catalog()))
        self.keep.setEnabled(True)


def _table_or_refusal(
    scenario: Scenario, seed: int, symmetric: bool, recipe: Recipe, progress: Progress
) -> Scenario | Message:
    try:
        return random_table(scenario, hulldown_scenarios.catalog(), seed, symmetric, progress, recipe)
    except UserError as error:
        return error.message
