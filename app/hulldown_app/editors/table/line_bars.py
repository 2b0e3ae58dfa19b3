"""The controls that appear beside the hint above a skirmish table: a new line's width, and the offer of a bridge."""

from functools import partial
from typing import Final

from PySide6.QtWidgets import QWidget

import hulldown_scenarios
from hulldown_app.canvas.line_tools import LineTool
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import button, label, relabel, row
from hulldown_app.widgets.fields import length_field
from hulldown_app.widgets.language import tr
from hulldown_core.documents import SkirmishScenario
from hulldown_core.editing.crossings import Crossing, open_crossings
from hulldown_core.editing.lines import drawn, outline_along, parts_of
from hulldown_core.geometry import Polygon
from hulldown_core.terrain import BRIDGE, FORD, TerrainKind

LINE_WIDTHS: Final = (2, 1000)  # mm, the least and the most


class LineBar(QWidget):
    """Draws lines. It remembers the width last chosen for each kind."""

    def __init__(self, table: TableEditor[SkirmishScenario]) -> None:
        super().__init__()
        self._table = table
        self._tool: LineTool | None = None
        self._kind_id = ""
        self._widths: dict[str, float] = {}
        self.width_field = length_field(*LINE_WIDTHS, self._set_width)
        self.width_field.setAccessibleName(tr("Width"))
        self.width_field.editingFinished.connect(table.view.setFocus)
        self.setLayout(row(label(tr("Width"), "muted"), self.width_field, button(tr("Done"), self._finish), spacing=4))
        table.toolbar.hint_row.addWidget(self)
        table.toolbar.tool_changed.connect(lambda: self.setVisible(table.view.tool is self._tool))
        self.hide()

    def start(self, kind: TerrainKind) -> None:
        assert kind.line
        table = self._table
        self._kind_id = kind.id
        self.width_field.display(self._widths.setdefault(kind.id, kind.line.width))
        colour = kind.drawing(kind.outline)[0].fill or theme.FOCUS
        widen, add = partial(self._widen, kind), partial(self._add, kind)
        self._tool = LineTool(table.view, table.select_tool.snap, widen, colour, add)
        hint = tr("{kind}: click along it, then the last point again or Enter. Escape cancels.", kind=kind.line.name)
        table.select_tool.select([])
        table.toolbar.use(self._tool, hint)

    def _set_width(self, width: float) -> None:
        self._widths[self._kind_id] = width
        self._table.view.update()

    def _finish(self) -> None:
        if self._tool:
            self._tool.finish()
        if self._table.view.tool is self._tool:  # there was no line to keep
            self._table.toolbar.use_select_tool()

    def _widen(self, kind: TerrainKind, points: Polygon) -> list[Polygon]:
        width, table = self._widths[kind.id], self._table.scenario.table
        outlines = (outline_along(part, width, kind, table) for part in parts_of(points, width, kind, table))
        return [outline for outline in outlines if outline]

    def _add(self, kind: TerrainKind, points: Polygon | None) -> None:
        table = self._table
        table.toolbar.use_select_tool()
        if points:
            table.add_pieces(
                tr("Add a piece"), lambda: drawn(points, self._widths[kind.id], kind, table.scenario.table)
            )


class CrossingOffer(QWidget):
    """Shows while the selection has a road, or water, with a crossing that tanks cannot yet make."""

    def __init__(self, table: TableEditor[SkirmishScenario]) -> None:
        super().__init__()
        self._table = table
        self.crossings: list[Crossing] = []
        cause = label(tr("Tanks cannot cross where the road meets the water."), "strong", wrap=True)
        self._bridge = button("", partial(self._add, BRIDGE), "primary")
        self._ford = button("", partial(self._add, FORD))
        self.setLayout(row(cause, self._bridge, self._ford, spacing=4, grow=0))
        self.setFixedHeight(table.toolbar.hint.height())
        table.toolbar.hint_row.addWidget(self, 1)
        table.shown.connect(self._refresh)
        table.toolbar.tool_changed.connect(self._show)
        self.hide()

    def _refresh(self) -> None:
        scenario, selection = self._table.scenario, self._table.select_tool.selection
        catalog = hulldown_scenarios.catalog().under(scenario.catalog)
        self.crossings = open_crossings(scenario, catalog, set(selection)) if selection else []
        self._show()

    def _show(self) -> None:
        table = self._table
        offered = self.crossings if table.view.tool is table.select_tool else []
        relabel(self._bridge, tr("Add {n:a bridge|bridges}", n=len(offered)))
        relabel(self._ford, tr("Add {n:a ford|fords}", n=len(offered)))
        table.toolbar.hint.setVisible(not offered)
        self.setVisible(bool(offered))
        table.select_tool.proposed = [crossing.pose.place(crossing.outline) for crossing in offered]

    def _add(self, kind: TerrainKind) -> None:
        pieces = [crossing.piece(kind) for crossing in self.crossings]
        self._table.add_pieces(tr("Add a piece"), lambda: pieces)
