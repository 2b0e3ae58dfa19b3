"""The menu that adds what is not a piece: objectives, zones, flags and placed tanks."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from PySide6.QtWidgets import QMenu, QPushButton

from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.widgets.controls import literal
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.flick import FlickSide, Tile
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.skirmish import Placement, SkirmishSide
from hulldown_core.editing.things import Kind, Thing, put
from hulldown_core.geometry import Pose, rectangle

ZONE = rectangle(240, 120)


class MarkerButton(QPushButton):
    def __init__(self, table: TableEditor) -> None:
        super().__init__(tr("Zones, goals and tanks"))
        self._table = table
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def _offer(self, menu: QMenu, text: str, edit: Callable[[], Scenario]) -> None:
        menu.addAction(literal(text), lambda: self._table.introduce(text, edit))

    def _mark(self, menu: QMenu, text: str, kind: Kind, key: str) -> None:
        table = self._table
        thing = Thing(kind, key, key, Pose(*table.free_spot()), () if kind in ("objective", "flag") else ZONE)
        if thing.id not in table.things:
            self._offer(menu, text, partial(put, table.scenario, thing))

    def _fill(self) -> None:
        menu, table, scenario = self._menu, self._table, self._table.scenario
        menu.clear()
        if isinstance(scenario, SkirmishScenario):
            letters = (letter for letter in ascii_uppercase if f"objective:{letter}" not in table.things)
            self._mark(menu, tr("Objective"), "objective", next(letters, "A"))
        self._mark(menu, tr("Goal zone"), "zone", fresh_id("zone", (zone.id for zone in scenario.mission.zones)))
        sides: tuple[SkirmishSide | FlickSide, ...] = scenario.sides
        for side in sides:
            own = menu.addMenu(literal(words(side.label)))
            self._mark(own, tr("Deployment zone"), "area", side.id)
            if isinstance(scenario, FlickScenario) and isinstance(side, FlickSide):
                self._mark(own, tr("Territory"), "territory", side.id)
                self._mark(own, tr("Flag"), "flag", side.id)
                self._offer(own, tr("Placed tank"), partial(self._with_tile, scenario, side))
            elif isinstance(scenario, SkirmishScenario) and isinstance(side, SkirmishSide):
                for tank in (tank for tank in side.platoon.tanks if tank.id not in side.placed):
                    self._offer(
                        own, tr("Place {tank}", tank=tank.label), partial(self._with_placed, scenario, side, tank.id)
                    )

    def _with_tile(self, scenario: FlickScenario, side: FlickSide) -> Scenario:
        x, y = self._table.free_spot()
        return scenario.with_side(
            side.changed(tanks=(*side.tanks, Tile(id=fresh_id(side.id, scenario.ids), x=x, y=y, heading=90)))
        )

    def _with_placed(self, scenario: SkirmishScenario, side: SkirmishSide, tank: str) -> Scenario:
        x, y = self._table.free_spot()
        return scenario.with_side(side.changed(placed=side.placed | {tank: Placement(x=x, y=y, heading=90, speed=0)}))
