"""The first page: ways to play, New, Open, recent files, games to continue and the bundled examples."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

import hulldown_scenarios
from hulldown_app.widgets import theme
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
from hulldown_app.window.continue_list import ContinueList
from hulldown_core.art import paths
from hulldown_core.art.markers import dice
from hulldown_core.art.paths import Drawing, placed
from hulldown_core.art.side_view import side_view
from hulldown_core.art.tanks import badge, emblem, tile, token
from hulldown_core.documents import Campaign, Design, PlatoonFile, Scenario
from hulldown_core.documents.blank import blank_campaign, blank_flick, blank_platoon, blank_skirmish
from hulldown_core.games import GAMES, game_of, scene_of
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.looks import look_of
from hulldown_core.terrain import BUILDING, WOODS

THUMBNAIL = 76
COLUMNS = 3
PLATOON_COLUMNS = 4
FIRST_SKIRMISH = "the-twin-silos"  # even, small and short
FIRST_FLICK = "breakfast-duel"


class HomePage(QWidget):
    """The first tab. It only signals what is wanted, and the window opens it."""

    design_wanted = Signal(object)
    game_wanted = Signal(object)  # of this mission, against the computer
    lesson_wanted = Signal(str)
    blank_wanted = Signal(object)
    path_wanted = Signal(object)
    browse_wanted = Signal()
    import_wanted = Signal()
    manual_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._recent = Placeholder()
        self._examples = Placeholder()
        self.games = ContinueList()
        left = column(
            label(tr("Start"), "title"),
            *self._new_file_tiles(),
            row(button(tr("Open a file…"), self.browse_wanted.emit), button(tr("Import…"), self.import_wanted.emit)),
            label(),
            label(tr("Recent files"), "title"),
            self._recent,
            STRETCH,
        )
        self.ways_to_play = row(*self._play_tiles())  # tiles that each start a game
        right = column(self.ways_to_play, self._lessons(), self.games, self._examples, spacing=12, grow=3)
        body = row(frame(left, width=320), right, margin=22, spacing=30, grow=1)
        self.setLayout(column(self._banner(), scrolling(frame(body)), spacing=0, grow=1))
        # The examples take as long to read and draw as all the rest of the page, so the window comes up first.
        QTimer.singleShot(0, self, self._show_examples)

    def _banner(self) -> QWidget:
        tagline = tr("Build platoons, design missions, try them at your desk, and print them for the table.")
        title = column(label("Hulldown", "hero"), label(tagline, "tagline", wrap=True), spacing=0)
        manual = button(tr("Getting started"), self.manual_wanted.emit)
        banner = row(image(picture(badge(), 76, 76)), title, manual, spacing=22, grow=1)
        banner.setContentsMargins(28, 14, 28, 16)
        return frame(banner, "banner")

    def _play_tiles(self) -> list[TileButton]:
        def play(name: str, note: str, icon: Drawing, example: str) -> TileButton:
            title, caption = label(name, "title", wrap=True), label(note, wrap=True)
            for line in (title, caption):
                line.setStyleSheet("color: white")
            text = column(STRETCH, title, caption, STRETCH, spacing=2)
            face = row(image(picture(icon, 54, 44)), text, margin=10, spacing=12, grow=1)
            return TileButton(name, face, lambda: self.game_wanted.emit(hulldown_scenarios.example(example)), "primary")

        rolled = dice([6, 4], [theme.ERROR, theme.WARNING])
        flick = tile(60, 40, 18, "#c8d4e6") + token(15, "#38689e")
        return [
            play(tr("Play against the computer"), tr("The skirmish game, with dice"), rolled, FIRST_SKIRMISH),
            play(tr("Flick against the computer"), tr("Compact Tanks, by aim"), flick, FIRST_FLICK),
        ]

    def _lessons(self) -> QBoxLayout:
        line = row(label(tr("New to the rules? A guided game takes five minutes:")))
        for name, offer in (("skirmish", tr("Learn the skirmish game")), ("flick", tr("Learn the flick game"))):
            line.addWidget(button(offer, partial(self.lesson_wanted.emit, name)))
        line.addStretch(1)
        return line

    def _new_file_tiles(self) -> list[TileButton]:
        def new(name: str, note: str, icon: Drawing, blank: Callable[[], Design | Campaign]) -> TileButton:
            return _tile(name, note, picture(icon, 54, 44), lambda: self.blank_wanted.emit(blank()))

        flick = tile(60, 40, 18, "#38689e") + token(15, "#38689e")
        village = WOODS.drawing(WOODS.outline) + placed(BUILDING.drawing(BUILDING.outline), Pose(90, -70))
        return [
            new(tr("New platoon"), tr("Tanks, crew and upgrades within a points limit"), emblem(), blank_platoon),
            new(tr("New skirmish mission"), tr("Terrain and two platoons, for the dice game"), village, blank_skirmish),
            new(tr("New flick mission"), tr("Household scenery, for Compact Tanks"), flick, blank_flick),
            new(
                tr("New skirmish campaign"),
                tr("Linked missions, with rosters that carry over"),
                _flow_chart_icon("#566536"),
                partial(blank_campaign, "skirmish"),
            ),
            new(
                tr("New flick campaign"),
                tr("Linked missions, alone or in company"),
                _flow_chart_icon("#a15f3b"),
                partial(blank_campaign, "flick"),
            ),
        ]

    def _show_examples(self) -> None:
        designs = [hulldown_scenarios.example(name) for name in hulldown_scenarios.example_names()]
        scenarios = [design for design in designs if isinstance(design, Scenario)]
        campaigns = [design for design in designs if isinstance(design, Campaign)]
        platoons = [design for design in designs if isinstance(design, PlatoonFile)]
        layout = column(label(tr("Examples"), "title"))
        for game in GAMES.values():
            missions = [scenario for scenario in scenarios if game_of(scenario) is game]
            self._add_section(layout, words(game.name), missions, COLUMNS)
        self._add_section(layout, tr("Campaigns"), campaigns, COLUMNS)
        self._add_section(layout, tr("Platoons"), platoons, PLATOON_COLUMNS)
        layout.addStretch(1)
        self._examples.hold(layout)

    def _add_section(
        self, layout: QBoxLayout, heading: str, designs: Sequence[Design | Campaign], columns: int
    ) -> None:
        grid = QGridLayout()
        for index, design in enumerate(designs):
            open_it = partial(self.design_wanted.emit, design)
            example = _tile(words(design.name), _summary(design), _preview(design), open_it)
            if isinstance(design, Scenario):
                self._add_play_button(example, design)
            grid.addWidget(example, index // columns, index % columns)
        for index in range(columns):
            grid.setColumnStretch(index, 1)
        layout.addWidget(label(heading, "heading"))
        layout.addLayout(grid)

    def _add_play_button(self, example: TileButton, mission: Scenario) -> None:
        tip = tr("Play {mission} against the computer", mission=mission.name)
        face = example.layout()
        assert face is not None
        face.addWidget(button("▶", partial(self.game_wanted.emit, mission), "quiet", tip))

    def show_recent(self, recent: list[Path]) -> None:
        lines = [self._link_to(path) for path in recent]
        if not lines:
            lines.append(label(tr("Files that you open or save will be listed here."), "muted", wrap=True))
        self._recent.hold(column(*lines, spacing=0))

    def _link_to(self, path: Path) -> QWidget:
        name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 280)
        link = TileButton(path.name, row(label(name), margin=4), partial(self.path_wanted.emit, path), "quiet")
        link.setToolTip(tooltip(str(path)))
        return link


def _tile(name: str, note: str, pixmap: QPixmap, action: Callable[[], object]) -> TileButton:
    text = column(STRETCH, label(name, "strong", wrap=True), label(note, "muted", wrap=True), STRETCH, spacing=2)
    return TileButton(name, row(image(pixmap), text, margin=8, spacing=10, grow=1), action)


def _flow_chart_icon(colour: str) -> Drawing:
    centres = [(0, 16), (-15, -16), (15, -16)]
    links = [paths.line(centres[0], end, colour, 2.5) for end in centres[1:]]
    boxes = [paths.rounded(x - 12, y - 8, x + 12, y + 8, 3) for x, y in centres]
    return links + [paths.Path(box, "#ffffff", colour, 2.5) for box in boxes]


def _summary(design: Design | Campaign) -> str:
    game = game_of(design)
    if isinstance(design, PlatoonFile):
        nation = hulldown_scenarios.catalog().nation(design.nation)
        return tr("{mode}\n{n} points", mode=nation.name, n=design.limit)
    if isinstance(design, Campaign):
        return tr("{mode}\n{n} missions", mode=game.name, n=len(design.missions))
    mission_type = game.mission_type(design).name
    if game.has_platoons:
        return tr("{mode}\n{n} points", mode=mission_type, n=design.platoons[0].limit)
    return tr("{mode}\n{n} {n:player|players}", mode=mission_type, n=len(design.sides))


def _preview(design: Design | Campaign) -> QPixmap:
    """A platoon's first tank, a mission's table, or a campaign's first table."""
    catalog = hulldown_scenarios.catalog()
    if isinstance(design, PlatoonFile):
        tank = catalog.tank(design.tanks[0].type)
        return picture(side_view(look_of(tank, catalog)).drawing if tank else [], THUMBNAIL, THUMBNAIL)
    scenario = design.missions[0].scenario if isinstance(design, Campaign) else design
    return thumbnail(scene_of(scenario, catalog), THUMBNAIL)
