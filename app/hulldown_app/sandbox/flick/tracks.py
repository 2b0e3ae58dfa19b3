"""Shows the moves of the flick game: a bot's tile slides to its place, and each leaves a track for a round."""

from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation
from PySide6.QtGui import QColor

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.games.live_game import LiveGame
from hulldown_app.widgets.pace import pace
from hulldown_core.flick.legal_moves import rotation
from hulldown_core.flick.position import TILE, Position, Tank
from hulldown_core.flick.scene import side_liveries, token_id
from hulldown_core.geometry import Pose
from hulldown_core.match import Placing, State
from hulldown_core.match.record import Record

SLIDE_MS = 400  # a little less than the next bot waits
DARKER = 150  # per cent, or yellow would not show on the table


class TileMove(NamedTuple):
    """`tank` is as it stood before."""

    tank: Tank
    end: Pose

    def pose_at(self, share: float) -> Pose:
        start = self.tank.pose
        x = start.x + (self.end.x - start.x) * share
        y = start.y + (self.end.y - start.y) * share
        return Pose(x, y, start.heading + rotation(start, self.end) * share)


class Tracks(QObject):
    """The moves made since the side that acts next last did."""

    def __init__(self, view: TableView, game: LiveGame) -> None:
        super().__init__(view)
        self._view = view
        self._game = game
        self.moves: list[TileMove] = []  # the latest first
        self._caught_up_to: State[Position] | None = None
        self.slide = QVariantAnimation(self)
        self.slide.setStartValue(0.0)
        self.slide.setEndValue(1.0)
        self.slide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self.slide.valueChanged.connect(self._show_share)

    @property
    def sliding(self) -> bool:
        return self.slide.state() == QVariantAnimation.State.Running

    def catch_up(self) -> None:
        """A person has seen their own tile go, so only a bot's slides."""
        record = self._game.record
        previous, self._caught_up_to = self._caught_up_to, record.state
        self.slide.stop()
        self.moves = _latest_moves(record)
        is_next = record.cursor > 0 and record.states[record.cursor - 1] is previous
        move = _move_at(record, record.cursor - 1) if is_next else None
        if move and move.tank.side in self._game.bots and not pace().instant:
            self.slide.setDuration(round(SLIDE_MS / pace().rate))
            self.slide.start()
            self._show_share(0.0)

    def skip(self) -> None:
        if self.sliding:
            self.slide.setCurrentTime(self.slide.duration())

    def _show_share(self, share: float) -> None:
        if self.sliding:
            move = self.moves[0]
            pose = move.pose_at(share)
            self._view.lift({move.tank.id: pose, token_id(move.tank.id): pose})

    def paint(self, overlay: Overlay) -> None:
        liveries = side_liveries(self._game.position)
        for move in self.moves:
            if tile := self._view.sprite(move.tank.id):
                colour = QColor(liveries[move.tank.side].colour).darker(DARKER).name()
                overlay.outline(move.tank.pose.place(TILE), colour, 1, dashed=True)
                overlay.line([move.tank.pose.point, tile.pose.point], colour, 1.5, dashed=True)


def _latest_moves(record: Record[Position]) -> list[TileMove]:
    now = record.state.position
    others = max(1, len(now.scenario.sides) - 1)
    moves = []
    for index in reversed(range(record.cursor)):
        if sum(now.actions) - sum(record.states[index].position.actions) >= others:
            break
        if move := _move_at(record, index):
            moves.append(move)
    return moves


def _move_at(record: Record[Position], index: int) -> TileMove | None:
    """If that answer moved a tile that was on the table."""
    state, answer = record.states[index], record.answers[index]
    if not isinstance(state.prompt, Placing) or state.prompt.tank is None or not isinstance(answer, Pose):
        return None
    tank = state.position.tanks[state.prompt.tank]
    return TileMove(tank, answer) if tank.status != "waiting" and answer != tank.pose else None
