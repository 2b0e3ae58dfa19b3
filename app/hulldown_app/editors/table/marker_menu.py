"""The menu that adds what is not a piece: objectives, zones, flags and placed tanks."""

from collections.abc import Callable
from functools import partial
from typing import Final

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.widgets.controls import literal
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Scenario
from hulldown_core.editing.things import Kind, Thing, fresh_key, put
from hulldown_core.geometry import Polygon, Pose, rectangle

NEW_ZONE: Final = rectangle(240, 120)
FACING_NORTH: Final = 90  # the heading of a tank that has just been placed


class MarkerMenu(QMenu):
    """A menu whose items each add something to the table."""

    def __init__(self, parent: QWidget, table: TableEditor[Scenario]) -> None:
        super().__init__(parent)
        self._table = table

    def offer(self, text: str, edit: Callable[[], Scenario]) -> None:
        self.addAction(literal(text), lambda: self._table.add_things(text, edit))

    def offer_marker(self, text: str, kind: Kind, key: str, outline: Polygon = ()) -> None:
        """Offers to put a thing on a free spot, unless the table has it already."""
        table = self._table
        thing = Thing(kind, key, key, Pose(*table.free_spot()), outline)
        if thing.id not in table.things:
            self.offer(text, partial(put, table.scenario, thing))


class MarkerButton(QPushButton):
    """Opens a menu of the zones that both games have, and of whatever a game adds to them."""

    def __init__(
        self,
        table: TableEditor[Scenario],
        offer_for_side: Callable[[MarkerMenu, int], None],
        offer_for_mission: Callable[[MarkerMenu], None] | None = None,
    ) -> None:
        super().__init__(tr("Zones, goals and tanks"))
        self._table = table
        self._offer_for_side = offer_for_side
        self._offer_for_mission = offer_for_mission
        self._menu = MarkerMenu(self, table)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def _fill(self) -> None:
        scenario = self._table.scenario
        self._menu.clear()
        if self._offer_for_mission:
            self._offer_for_mission(self._menu)
        self._menu.offer_marker(tr("Goal zone"), "zone", fresh_key(scenario, "zone"), NEW_ZONE)
        for index in range(len(scenario.sides)):
            side = scenario.sides[index]
            submenu = MarkerMenu(self._menu, self._table)
            submenu.setTitle(literal(words(side.label)))
            submenu.offer_marker(tr("Deployment zone"), "area", side.id, NEW_ZONE)
            self._offer_for_side(submenu, index)
            self._menu.addMenu(submenu)
