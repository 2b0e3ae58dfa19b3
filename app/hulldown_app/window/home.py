"""The first page: New, Open, recent files and the bundled examples."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

import hulldown_scenarios
from hulldown_app.widgets.controls import (
    STRETCH,
    Placeholder,
    TileButton,
    button,
    column,
    frame,
    image,
    label,
    row,
    scrolling,
    tooltip,
)
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture, thumbnail
from hulldown_core.art import paths
from hulldown_core.art.paths import Drawing, placed
from hulldown_core.art.tanks import badge, emblem, tile, token
from hulldown_core.documents import Campaign, Design, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.blank import blank_campaign, blank_flick, blank_platoon, blank_skirmish
from hulldown_core.flick.modes import mode_of
from hulldown_core.games import scene_of
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.figures import in_colours
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.terrain import BUILDING, WOODS

THUMBNAIL = 76
COLUMNS = 3


class HomePage(QWidget):
    design_wanted = Signal(object)
    blank_wanted = Signal(object)
    path_wanted = Signal(object)
    browse_wanted = Signal()
    import_wanted = Signal()
    manual_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        tagline = label(
            tr("Build platoons, design missions, try them at your desk, and print them for the table."),
            "tagline",
            wrap=True,
        )
        title = column(label("Hulldown", "hero"), tagline, spacing=0)
        banner = row(
            image(picture(badge(), 76, 76)),
            title,
            button(tr("Getting started"), self.manual_wanted.emit),
            spacing=22,
            grow=1,
        )
        banner.setContentsMargins(28, 14, 28, 16)

        flick = tile(60, 40, 18, "#38689e") + token(15, "#38689e")
        village = WOODS.drawing(WOODS.outline) + placed(BUILDING.drawing(BUILDING.outline), Pose(90, -70))
        starts: list[tuple[str, str, Drawing, Callable[[], Design | Campaign]]] = [
            (tr("New platoon"), tr("Tanks, crew and upgrades within a points limit"), emblem(), blank_platoon),
            (tr("New skirmish mission"), tr("Terrain and two platoons, for the dice game"), village, blank_skirmish),
            (tr("New flick mission"), tr("Household scenery, for Compact Tanks"), flick, blank_flick),
            (
                tr("New skirmish campaign"),
                tr("Linked missions, with rosters that carry over"),
                _branches("#566536"),
                partial(blank_campaign, "skirmish"),
            ),
            (
                tr("New flick campaign"),
                tr("Linked missions, alone or in company"),
                _branches("#a15f3b"),
                partial(blank_campaign, "flick"),
            ),
        ]
        new = [
            _tile(name, note, picture(drawing, 54, 44), partial(self._start, make))
            for name, note, drawing, make in starts
        ]
        self._recent, self._shelf = Placeholder(), Placeholder()
        left = column(
            label(tr("Start"), "title"),
            *new,
            row(button(tr("Open a file…"), self.browse_wanted.emit), button(tr("Import…"), self.import_wanted.emit)),
            label(),
            label(tr("Recent files"), "title"),
            self._recent,
            STRETCH,
        )
        body = row(frame(left, width=320), self._shelf, margin=22, spacing=30, grow=1)
        self.setLayout(column(frame(banner, "banner"), scrolling(frame(body)), spacing=0, grow=1))
        # The examples take as long to read and draw as all the rest of the page, so the window comes up first.
        QTimer.singleShot(0, self, lambda: self._shelf.hold(self._examples()))

    def _start(self, make: Callable[[], Design | Campaign]) -> None:
        self.blank_wanted.emit(make())

    def _examples(self) -> QLayout:
        designs = [hulldown_scenarios.example(name) for name in hulldown_scenarios.example_names()]
        layout = column(label(tr("Examples"), "title"))
        for heading, kind in (
            (tr("Skirmish game"), SkirmishScenario),
            (tr("Flick game"), FlickScenario),
            (tr("Campaigns"), Campaign),
            (tr("Platoons"), PlatoonFile),
        ):
            grid = QGridLayout()
            columns = COLUMNS + (kind is PlatoonFile)
            for index, design in enumerate(design for design in designs if isinstance(design, kind)):
                example = _tile(words(design.name), *_summary(design), partial(self.design_wanted.emit, design))
                grid.addWidget(example, *divmod(index, columns))
            for index in range(columns):
                grid.setColumnStretch(index, 1)
            layout.addWidget(label(heading, "heading"))
            layout.addLayout(grid)
        layout.addStretch(1)
        return layout

    def show_recent(self, paths: list[Path]) -> None:
        links: list[QWidget] = []
        for path in paths:
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 280)
            links.append(
                TileButton(path.name, row(label(name), margin=4), partial(self.path_wanted.emit, path), "quiet")
            )
            links[-1].setToolTip(tooltip(str(path)))
        self._recent.hold(
            column(
                *links or [label(tr("Files that you open or save will be listed here."), "muted", wrap=True)], spacing=0
            )
        )


def _tile(name: str, note: str, pixmap: QPixmap, action: Callable[[], object]) -> TileButton:
    text = column(STRETCH, label(name, "strong", wrap=True), label(note, "muted", wrap=True), STRETCH, spacing=2)
    return TileButton(name, row(image(pixmap), text, margin=8, spacing=10, grow=1), action)


def _branches(colour: str) -> Drawing:
    boxes = [(0, 16), (-15, -16), (15, -16)]
    links = [paths.line(boxes[0], end, colour, 2.5) for end in boxes[1:]]
    return links + [
        paths.Path(paths.rounded(x - 12, y - 8, x + 12, y + 8, 3), "#ffffff", colour, 2.5) for x, y in boxes
    ]


def _summary(design: Design | Campaign) -> tuple[str, QPixmap]:
    catalog = hulldown_scenarios.catalog()
    if isinstance(design, Campaign):
        game = tr("Skirmish game") if design.game == "skirmish" else tr("Flick game")
        note = tr("{mode}\n{n} missions", mode=game, n=len(design.missions))
        return note, thumbnail(scene_of(design.missions[0].scenario, catalog), THUMBNAIL)
    if isinstance(design, FlickScenario):
        note = tr("{mode}\n{n} {n:player|players}", mode=mode_of(design).name, n=len(design.sides))
        return note, thumbnail(scene_of(design, catalog), THUMBNAIL)
    if isinstance(design, SkirmishScenario):
        note = tr("{mode}\n{n} points", mode=mission_type_of(design).name, n=design.platoons[0].limit)
        return note, thumbnail(scene_of(design, catalog), THUMBNAIL)
    nation, tank = catalog.nation(design.nation), catalog.tank(design.tanks[0].type)
    drawing = placed(in_colours(tank, nation), Pose(0, 0, 90)) if tank else []
    return tr("{mode}\n{n} points", mode=nation.name, n=design.limit), picture(drawing, 34, 60)
