"""The tiles from which pieces are taken: a click puts one on a free spot, and a drag puts it where it is dropped."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import Tool
from hulldown_app.widgets.controls import TileButton, column, label, row, show_text, tooltip
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.painting import picture
from hulldown_core.art.paths import Drawing
from hulldown_core.documents import Scenario
from hulldown_core.geometry import Point, Pose, holds

if TYPE_CHECKING:  # the editor holds its palette
    from hulldown_app.editors.table.editor import TableEditor

PICTURE: Final = (36, 28)  # pixels


class Stock(NamedTuple):
    """What a tile hands out."""

    name: str
    note: str
    drawing: Drawing  # around the piece's origin
    add: Callable[[Point], object]
    click: Callable[[], object] | None = None  # in place of adding one at a free spot
    icon: Drawing | None = None  # if the drawing would be too thin on a tile


class PaletteTile(TileButton):
    """A kind of piece: its picture and its name, with a note on what it does under them or as a tip."""

    def __init__(self, table: "TableEditor[Scenario]", shows_note: bool = False) -> None:
        self._picture = QLabel()
        self._picture.setFixedSize(*PICTURE)
        self._name = label(role="strong" if shows_note else "", wrap=True)
        self.note = label(role="muted", wrap=True)
        face = row(self._picture, column(self._name, self.note, spacing=0), margin=4, spacing=5, grow=1)
        super().__init__("", face, self._click)
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # so that columns of tiles are equally wide
        self.setSizePolicy(policy)
        self._table = table
        self._shows_note = shows_note
        self._carried: _CarryTool | None = None

    def display(self, stock: Stock) -> None:
        self._stock = stock
        self._picture.setPixmap(picture(stock.icon or stock.drawing, *PICTURE))
        self._name.setText(stock.name)
        self.setAccessibleName(stock.name)
        show_text(self.note, stock.note if self._shows_note else "")
        self.setToolTip("" if self._shows_note else tooltip(tr("{name}: {note}", name=stock.name, note=stock.note)))

    def _click(self) -> None:
        if self._stock.click:
            self._stock.click()
        else:
            self._stock.add(self._table.free_spot())

    # The tile keeps the mouse through a drag, so the table shows the piece at its own scale, and snapped.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isDown() and not self.rect().contains(event.position().toPoint()):
            self.setDown(False)
            self._carried = _CarryTool(self._stock.drawing, self._table.toolbar.use_select_tool)
            self._table.toolbar.use(self._carried, tr("Drop it on the table. Escape cancels."))
        if self._carried:
            self._carried.point = self._point_on_table(event)
            self._table.view.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._carried is None:
            super().mouseReleaseEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            is_cancelled = self._table.view.tool is not self._carried
            self._carried = None
            self._table.toolbar.use_select_tool()
            point = self._point_on_table(event)
            if point and not is_cancelled:
                self._stock.add(point)

    def _point_on_table(self, event: QMouseEvent) -> Point | None:
        view = self._table.view
        position = view.mapFromGlobal(self.mapToGlobal(event.position()))
        point = self._table.select_tool.snap(view.from_screen(position))
        return point if view.rect().contains(position.toPoint()) and holds(view.extent, point) else None


class _CarryTool(Tool):
    def __init__(self, drawing: Drawing, cancel: Callable[[], object]) -> None:
        self.point: Point | None = None
        self._drawing = drawing
        self._cancel = cancel

    def key(self, key: int, precise: bool) -> bool:
        if key == Qt.Key.Key_Escape:
            self._cancel()
        return True

    def paint(self, overlay: Overlay) -> None:
        if self.point:
            overlay.drawing(self._drawing, Pose(*self.point), opacity=0.75)
