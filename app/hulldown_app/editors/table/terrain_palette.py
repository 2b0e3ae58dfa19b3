"""The palette of a skirmish table: pieces, lines, and the club's own terrain."""

from collections.abc import Callable
from functools import partial
from typing import Final

from PySide6.QtWidgets import QGridLayout, QWidget

from hulldown_app.club_catalog import ClubCatalog
from hulldown_app.dialogs.questions import confirm, tell_error
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.line_bars import LineBar
from hulldown_app.editors.table.palette import PaletteTile, Stock
from hulldown_app.editors.table.terrain_form import TerrainDialog
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, button, column, label, relabel, row
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_core.art.paths import Drawing
from hulldown_core.documents import CatalogFile, SkirmishScenario
from hulldown_core.documents.carried_entries import own_kinds_used
from hulldown_core.documents.catalog import Catalog, OwnTerrain
from hulldown_core.documents.model import MAX_VERTICES, with_item
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.editing.lines import rerouted, usual_piece
from hulldown_core.editing.own_terrain import UNNAMED, entry_like, id_for
from hulldown_core.editing.things import own_catalog
from hulldown_core.geometry import Point, Pose
from hulldown_core.geometry.clipping import widened
from hulldown_core.terrain import TERRAIN_KINDS, WOODS, TerrainKind
from hulldown_core.text import UserError, folded

COLUMNS: Final = 2


class _OwnRow(QWidget):
    def __init__(self, table: TableEditor[SkirmishScenario], edit: Callable[[], None]) -> None:
        super().__init__()
        self.tile = PaletteTile(table)
        self.edit = button("…", edit, "quiet")
        self.setLayout(row(self.tile, self.edit, spacing=2, grow=0))


class TerrainPalette(QWidget):
    """Its own terrain is the club's, and any more that is on this table."""

    def __init__(self, file: OpenFile, table: TableEditor[SkirmishScenario], club: ClubCatalog) -> None:
        super().__init__()
        self._table = table
        self._club = club
        self.line_bar = LineBar(table)
        self._entries: tuple[OwnTerrain, ...] | None = None
        self._own = Rows(lambda place: _OwnRow(table, partial(self._edit, place)), spacing=3)
        self._none_yet = label(tr("Select a piece to save it here, or make a new kind."), "muted", wrap=True)
        # Water is a pond as well as a river. The other lines are of no use in any other shape.
        pieces = [self._stock(kind) for kind in TERRAIN_KINDS.values() if kind.keeps_gap or not kind.line]
        lines = [self._stock(kind, as_line=True) for kind in TERRAIN_KINDS.values() if kind.line]
        new_kind = button(tr("New kind…"), self._new_kind)
        own_heading = row(label(tr("My terrain"), "heading"), STRETCH, new_kind, spacing=0)
        self.setLayout(
            column(
                column(label(tr("Click or drag a piece"), "heading"), self._grid(pieces), spacing=4),
                column(label(tr("Draw a line"), "heading"), self._grid(lines), spacing=4),
                column(own_heading, self._own, self._none_yet, spacing=4),
                spacing=10,
            )
        )
        self.setContentsMargins(0, 5, 0, 0)
        club.changed.connect(self._refresh)
        file.changed.connect(self._refresh)
        self._refresh()

    def _grid(self, stocks: list[Stock]) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        for index, stock in enumerate(stocks):
            tile = PaletteTile(self._table)
            tile.display(stock)
            grid.addWidget(tile, *divmod(index, COLUMNS))
            grid.setColumnStretch(index % COLUMNS, 1)
        return grid

    def _stock(self, kind: TerrainKind, as_line: bool = False) -> Stock:
        """A click on a line starts to draw one, and a drag drops a straight piece of it."""
        piece = usual_piece(kind, as_line)
        name = kind.as_line().name if as_line else kind.name
        click = partial(self.line_bar.start, kind) if as_line else None
        drawing = kind.drawing(piece.outline, piece.line, piece.width)
        icon = _short_stretch(kind, piece.width) if piece.width else None
        return Stock(words(name), words(kind.rules), drawing, partial(self._add, kind, piece), click, icon)

    def _add(self, kind: TerrainKind, piece: Terrain, point: Point) -> None:
        table = self._table
        if not piece.line:
            table.add_at(lambda: piece, point)
            return
        points = Pose(*point).place(piece.line)
        table.add_pieces(tr("Add a piece"), lambda: [rerouted(piece, points, kind, table.scenario.table)])

    def _refresh(self) -> None:
        scenario = self._table.scenario
        carried = own_kinds_used(scenario, own_catalog(scenario))
        entries = with_item(carried, *self._club.entries.terrain)
        entries = tuple(sorted(entries, key=lambda entry: folded(words(entry.name))))
        if entries == self._entries:
            return
        self._entries = entries
        self._table.club_kinds = Catalog(terrain=entries)
        self._none_yet.setVisible(not entries)
        for own_row, entry in self._own.paired_with(entries):
            own_row.tile.display(self._stock(entry.kind, as_line=bool(entry.kind.line and not entry.outline)))
            relabel(own_row.edit, "…", tr("Change or remove {name}", name=entry.name))

    # The club's own terrain

    def save_piece(self, piece: Terrain) -> None:
        entry = entry_like(piece, own_catalog(self._table.scenario))
        self._ask_for_new(entry.changed(name=words(piece.name or "")))

    def _new_kind(self) -> None:
        self._ask_for_new(OwnTerrain(id=UNNAMED, name="", like=WOODS.id))

    def _ask_for_new(self, draft: OwnTerrain) -> None:
        def keep(entry: OwnTerrain) -> bool:
            self._club.refresh()
            taken = own_catalog(self._table.scenario).under(self._club.entries).terrain_kinds()
            return self._keep(entry.changed(id=id_for(words(entry.name), taken)))

        TerrainDialog(self, draft, keep).open()

    def _edit(self, place: int) -> None:
        entry = self._table.club_kinds.terrain[place]
        is_the_clubs = entry.id in self._club.entries.terrain_kinds()
        TerrainDialog(self, entry, self._keep, partial(self._remove, entry) if is_the_clubs else None).open()

    def _keep(self, entry: OwnTerrain) -> bool:
        return self._saved(lambda: self._club.add("terrain", entry))

    def _remove(self, entry: OwnTerrain) -> bool:
        def without_it(catalog: CatalogFile) -> CatalogFile:
            return catalog.changed(terrain=[other for other in catalog.terrain if other.id != entry.id])

        question = tr("Remove “{name}” from your terrain?", name=entry.name)
        is_sure = confirm(self, question, tr("Missions that use it keep it."))
        return is_sure and self._saved(lambda: self._club.change(without_it))

    def _saved(self, save: Callable[[], None]) -> bool:
        try:
            save()
        except UserError as error:
            tell_error(self, tr("The club's catalog cannot be saved."), error.message)
            return False
        return True


def _short_stretch(kind: TerrainKind, width: float) -> Drawing:
    """With a bend, and so short that even a wall can be made out on a tile."""
    line = ((-2.2 * width, -1.4 * width), (-0.6 * width, 0.8 * width), (2.2 * width, 1.4 * width))
    outline = widened(kind.middle(line, width), width, MAX_VERTICES) or kind.outline
    return kind.drawing(outline, line, width)
