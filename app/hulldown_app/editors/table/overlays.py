"""The overlays of the skirmish editor. They are worked out in the background, and follow each edit."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView, Tool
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


class OverlayKind(NamedTuple):
    name: Message
    make: Callable[[Position, Point, Progress], Survey] | None
    legend: tuple[tuple[Message, str], ...] = ()


def _reach(side: int, position: Position, _: Point, progress: Progress) -> Survey:
    return overlays.reach_by_turn(position, side, progress)


_TURNS = tuple(
    (msg("Turn {n}", n=n), colour) for n, colour in enumerate(("#1c6fd1", "#2e7031", "#b08412", "#b3261e"), 1)
)
_SIGHT = ((msg("In the open"), theme.ERROR), (msg("In cover"), "#b08412"), (msg("Out of sight"), theme.NIGHT))
CHARTS = [
    OverlayKind(msg("No overlay"), None),
    OverlayKind(msg("Sight and cover from a point"), overlays.view_from, _SIGHT),
    OverlayKind(msg("Reach by turn: first side"), partial(_reach, 0), _TURNS),
    OverlayKind(msg("Reach by turn: second side"), partial(_reach, 1), _TURNS),
    OverlayKind(
        msg("Fire lanes"),
        lambda position, _, progress: overlays.fire_lanes(position, progress),
        ((msg("A clear shot"), theme.ERROR),),
    ),
]


class OverlayPicker(QWidget):
    def __init__(
        self, view: TableView, position: Callable[[], Position], use: Callable[[Tool | None, str], object]
    ) -> None:
        super().__init__()
        self._view, self._position, self._use = view, position, use
        self.survey: Survey | None = None
        self._point: Point | None = None
        self._job = Job(self)
        self.choice = ChoiceField[OverlayKind](((chart, chart.name) for chart in CHARTS), self._choose)
        self.choice.setAccessibleName(tr("Overlay"))
        self.setLayout(row(self.choice))
        view.underlay = self._paint

    def _choose(self, chart: OverlayKind) -> None:
        if chart.make is overlays.view_from:
            self._use(_ViewpointTool(self._look_from), tr("Click the point to look from. Select goes back to editing."))
        else:
            self._use(None, "")
        self.refresh()

    def _look_from(self, point: Point) -> None:
        self._point = point
        self.refresh()

    def refresh(self) -> None:
        self._job.cancel()
        self._show(None)
        if make := self.choice.chosen.make:
            position = self._position()
            self._point = self._point or (position.ground.width / 2, position.ground.depth / 2)
            self._job.start(partial(make, position, self._point), self._show)

    def _show(self, survey: Survey | None) -> None:
        if survey is not self.survey:
            self.survey = survey
            self._view.redraw()

    def _paint(self, overlay: Overlay) -> None:
        chart = self.choice.chosen
        if self.survey is None:
            return
        half = self.survey.pace / 2
        for (x, y), grade in self.survey.cells.items():
            if grade < len(chart.legend):
                overlay.outline(box(x - half, y - half, x + half, y + half), chart.legend[grade][1], 0, fill=0.3)
        for lane in self.survey.lanes:
            overlay.line(lane, theme.ERROR, 0.7)
        if chart.make is overlays.view_from and self._point:
            overlay.dot(self._point, 6, theme.FOCUS, "white")
        scene = self._view.scene
        for index, (name, colour) in enumerate(chart.legend):
            overlay.tag((scene.width * (index + 0.5) / len(chart.legend), scene.depth), words(name), colour, drop=-12)


class _ViewpointTool(Tool):
    def __init__(self, clicked: Callable[[Point], None]) -> None:
        self._clicked = clicked

    def click(self, point: Point) -> None:
        self._clicked(point)
