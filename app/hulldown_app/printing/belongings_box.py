"""The question of what the user already has, and the place to change the answer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

import hulldown_scenarios
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, restyle, row
from hulldown_app.widgets.fields import ChoiceField, switch
from hulldown_app.widgets.fold import Fold
from hulldown_app.widgets.language import tr, words
from hulldown_printables.belongings import BELONGINGS, EVERY_TABLE, of_use_for, tables_by_thing, tables_of
from hulldown_printables.contents import PrintSource


class BelongingsBox(QFrame):
    """It is open and stands out until it has been answered, and is folded away from then on."""

    changed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.ticks = {name: switch(words(thing.name), partial(self._tick, name)) for name, thing in BELONGINGS.items()}
        self.counts = {name: ChoiceField[int]([], partial(self._set, name)) for name in BELONGINGS}
        lines = [row(self.ticks[name], self.counts[name], spacing=2, grow=0) for name in BELONGINGS]
        for name, tick in self.ticks.items():  # so that no line moves from under the pointer when a count appears
            tick.setMinimumHeight(self.counts[name].sizeHint().height())
        hint = label(tr("Tick what you own, and it stays out of every pack."), "muted", wrap=True)
        done = button(tr("Done"), self._finish)
        answers = frame(column(hint, *lines, row(STRETCH, done), margin=4, spacing=4))
        is_new = preferences.belongings is None
        self._fold = Fold(tr("What do you already have?"), answers, is_new)
        self.setLayout(column(self._fold, margin=4))
        restyle(self, "chosen" if is_new else "card")

    @property
    def owned(self) -> frozenset[str]:
        return self._preferences.belongings or frozenset()

    def display(self, sources: Sequence[PrintSource]) -> None:
        """Only what these files have a use for."""
        of_use = {name for source in sources for name in of_use_for(source.design)}
        self.setVisible(bool(of_use))
        tables = max(tables_of(source.design, hulldown_scenarios.catalog()) for source in sources)
        enough_for = tables_by_thing(self.owned)
        some = [(count, tr("{n} {n:table|tables}", n=count)) for count in range(1, tables)]
        for name, tick in self.ticks.items():
            count = enough_for.get(name, 0)
            tick.setVisible(name in of_use)
            tick.setChecked(count > 0)
            field = self.counts[name]
            field.setAccessibleName(tr("{thing}: enough for", thing=BELONGINGS[name].name))
            field.setVisible(name in of_use and count > 0 and tables > 1)
            field.offer([(EVERY_TABLE, tr("All tables")), *some])
            field.display(count if 0 < count < tables else EVERY_TABLE)

    def _tick(self, name: str, on: bool) -> None:
        self._set(name, EVERY_TABLE if on else 0)

    def _set(self, name: str, tables: int) -> None:
        counts = tables_by_thing(self.owned) | {name: tables}
        owned = [thing if count == EVERY_TABLE else f"{thing}={count}" for thing, count in counts.items() if count]
        self._preferences.belongings = frozenset(owned)
        self.changed.emit()

    def _finish(self) -> None:
        self._preferences.belongings = self.owned  # even nothing is an answer
        self._fold.unfold(False)
        restyle(self, "card")
