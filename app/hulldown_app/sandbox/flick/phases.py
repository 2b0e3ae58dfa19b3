"""The phases of the flick sandbox, and the ways from one to another. The page is in exactly one at a time.

    From        When                                     To                              By
    any         the game or the practice switch changes  what the game now asks for      next_phase
    Choosing    another tank is picked                   Choosing, with that tile        FlickSandbox.select
    Choosing    a move is confirmed                      PlacingTile, answered at once   FlickSandbox.confirm_move
    Practising  a turret is let go                       Watching                        FlickSandbox.flick_as_aimed
    any         the game passes a flick not yet seen     Watching                        FlickSandbox.refresh
    Watching    the film ends                            what the game now asks for      next_phase
    Reviewing   the player goes on                       Waiting                         FlickSandbox.go_on

The dice come first, as on a real table, so a turret can be pulled only for a flick that will be played.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.flick.tile_ghost import TileGhost
from hulldown_core.bots.flick.suggestions import SuggestedAction, suggestions
from hulldown_core.flick.hands import HANDS
from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision, Flick, Placing


@dataclass(frozen=True)
class Choosing:
    """A person picks an action: to move the selected tile, or to roll for a shot."""

    tile: TileGhost
    suggestions: list[SuggestedAction]

    @property
    def suggestion(self) -> SuggestedAction:
        """For the selected tile."""
        return next(found for found in self.suggestions if found.tank == self.tile.tank)


@dataclass(frozen=True)
class PlacingTile:
    """A person puts one tile down: to deploy it, or to finish a move."""

    tile: TileGhost


@dataclass(frozen=True)
class Flicking:
    """The dice have allowed a shot, and a person aims it."""

    tank: Tank
    target: str


@dataclass(frozen=True)
class Waiting:
    """There is nothing to do on the table: it is time for dice, a command point or a bot, or the game is over."""


@dataclass(frozen=True)
class Practising:
    """Any turret may be flicked, and the game stays as it is."""


@dataclass(frozen=True)
class Watching:
    """The film of a flick plays, before its result is shown."""


@dataclass(frozen=True)
class Reviewing:
    """A bot waits, since its turn would wipe away what has just happened: a casualty, or dice that failed."""

    casualty: bool  # which stays until the player goes on; dice stay only a moment


FlickPhase: TypeAlias = Choosing | PlacingTile | Flicking | Waiting | Practising | Watching | Reviewing
MakeTile: TypeAlias = Callable[[Tank, Pose | None], TileGhost]


def next_phase(game: LiveGame, make_tile: MakeTile) -> FlickPhase:
    """The phase for the game's present prompt."""
    position: Position = game.position
    if game.bots_turn:
        return _before_a_bot(game)
    match game.prompt:
        case Decision(topic="action", side=side):
            ranked = suggestions(position, side, HANDS[game.hand_of(side)])
            return Choosing(make_tile(ranked[0].tank, None), ranked)
        case Placing(tank=int(number), default=default):
            ghost = default if isinstance(default, Pose) else None
            return PlacingTile(make_tile(position.tanks[number], ghost))
        case Flick(tank=number) if position.duel:
            return Flicking(position.tanks[number], position.duel.target)
        case _:
            return Waiting()


def _before_a_bot(game: LiveGame) -> Reviewing | Waiting:
    record = game.record
    starts_its_turn = isinstance(game.prompt, Decision) and game.prompt.topic == "action"
    all_bots = len(game.bots) == len(game.scenario.sides)
    if not starts_its_turn or all_bots or game.tutor or not game.at_latest:  # a lesson makes its own pauses
        return Waiting()
    before, after = record.states[record.cursor - 1].position, record.state.position
    if any(now.destroyed and not then.destroyed for then, now in zip(before.tanks, after.tanks, strict=True)):
        return Reviewing(casualty=True)
    return Reviewing(casualty=False) if after.duel and after.duel.failed else Waiting()
