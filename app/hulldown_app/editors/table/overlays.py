"""The overlays of the skirmish editor. They are worked out in the background, and follow each edit."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView, Tool
from hulldown_app.editors.table.toolbar import TableToolbar
from hulldown_app.jobs import Job
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import row
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_core.editing import overlays
from hulldown_core.editing.overlays import Progress, Survey
from hulldown_core.geometry import Point, box
from hulldown_core.skirmish.position import Position
from hulldown_core.text import Message, msg


class LegendEntry(NamedTuple):
    """What a colour of an overlay means."""

    name: Message
    colour: str


class OverlayKind(NamedTuple):
    """One choice of overlay: how it is worked out, and what its colours mean."""

    name: Message
    survey: Callable[[Position, Point, Progress], Survey] | None
    legend: tuple[LegendEntry, ...] = ()  # for each grade of the survey, from 0
    has_viewpoint: bool = False  # the user clicks the point that it is worked out from


def _reach(side: int, position: Position, _: Point, progress: Progress) -> Survey:
    return overlays.reach_by_turn(position, side, progress)


def _fire_lanes(position: Position, _: Point, progress: Progress) -> Survey:
    return overlays.fire_lanes(position, progress)


_AMBER = "#b08412"
_TURNS = (
    LegendEntry(msg("Turn {n}", n=1), theme.FOCUS),
    LegendEntry(msg("Turn {n}", n=2), theme.GOOD),
    LegendEntry(msg("Turn {n}", n=3), _AMBER),
    LegendEntry(msg("Turn {n}", n=4), theme.ERROR),
)
_SIGHT = (
    LegendEntry(msg("In the open"), theme.ERROR),
    LegendEntry(msg("In cover"), _AMBER),
    LegendEntry(msg("Out of sight"), theme.NIGHT),
)
OVERLAY_KINDS = (
    OverlayKind(msg("No overlay"), None),
    OverlayKind(msg("Sight and cover from a point"), overlays.view_from, _SIGHT, has_viewpoint=True),
    OverlayKind(msg("Reach by turn: first side"), partial(_reach, 0), _TURNS),
    OverlayKind(msg("Reach by turn: second side"), partial(_reach, 1), _TURNS),
    OverlayKind(msg("Fire lanes"), _fire_lanes, (LegendEntry(msg("A clear shot"), theme.ERROR),)),
)


class OverlayPicker(QWidget):
    """A drop-down of the overlays, which paints the chosen one on the table."""

    def __init__(self, view: TableView, toolbar: TableToolbar, position: Callable[[], Position]) -> None:
        super().__init__()
        self._view = view
        self._toolbar = toolbar
        self._position = position
        self.survey: Survey | None = None
        self._viewpoint: Point | None = None
        self._job = Job(self)
        self.choice = ChoiceField[OverlayKind](((kind, kind.name) for kind in OVERLAY_KINDS), self._choose)
        self.choice.setAccessibleName(tr("Overlay"))
        self.setLayout(row(self.choice))
        view.underlay = self._paint

    def _choose(self, kind: OverlayKind) -> None:
        if kind.has_viewpoint:
            hint = tr("Click the point to look from. Select goes back to editing.")
            self._toolbar.use(_ViewpointTool(self._look_from), hint)
        else:
            self._toolbar.use_select_tool()
        self.refresh()

    def _look_from(self, point: Point) -> None:
        self._viewpoint = point
        self.refresh()

    def refresh(self) -> None:
        self._job.cancel()
        self._show(None)
        if survey := self.choice.chosen.survey:
            position = self._position()
            if self._viewpoint is None:
                self._viewpoint = (position.ground.width / 2, position.ground.depth / 2)
            self._job.start(partial(survey, position, self._viewpoint), self._show)

    def _show(self, survey: Survey | None) -> None:
        if survey is not self.survey:
            self.survey = survey
            self._view.redraw()

    def _paint(self, overlay: Overlay) -> None:
        if self.survey is None:
            return
        kind = self.choice.chosen
        half = self.survey.pace / 2
        for (x, y), grade in self.survey.cells.items():
            if grade < len(kind.legend):
                cell = box(x - half, y - half, x + half, y + half)
                overlay.outline(cell, kind.legend[grade].colour, 0, fill=0.3)
        for lane in self.survey.lanes:
            overlay.line(lane, theme.ERROR, 0.7)
        if kind.has_viewpoint and self._viewpoint:
            overlay.dot(self._viewpoint, 6, theme.FOCUS, "white")
        self._paint_legend(overlay, kind.legend)

    def _paint_legend(self, overlay: Overlay, legend: tuple[LegendEntry, ...]) -> None:
        """Spread along the north edge."""
        scene = self._view.scene
        for index, entry in enumerate(legend):
            x = scene.width * (index + 0.5) / len(legend)
            overlay.tag((x, scene.depth), words(entry.name), entry.colour, drop=-12)


class _ViewpointTool(Tool):
    def __init__(self, clicked: Callable[[Point], None]) -> None:
        self._clicked = clicked

    def click(self, point: Point) -> None:
        self._clicked(point)
