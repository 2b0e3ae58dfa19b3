"""The phases of the flick sandbox, and the ways from one to another. The page is in exactly one at a time.

    From        When                                     To                              By
    any         the game or the practice switch changes  what the game now asks for      next_phase
    Choosing    another tank is picked                   Choosing, with that tile        FlickSandbox.select
    Choosing    a move is confirmed                      PlacingTile, answered at once   FlickSandbox.confirm_move
    Choosing    a turret is let go                       Waiting, holding that flick     FlickSandbox.flick
    Waiting     the dice allow the held flick            Flicking, answered at once      due_flick
    Practising  a turret is let go                       Watching                        FlickSandbox.flick
    any         the game passes a flick not yet seen     Watching                        FlickSandbox.refresh
    Watching    the film ends                            what the game now asks for      next_phase

A player may flick first and roll afterwards. That flick is `held` until the rules ask for a flick, or for a new action.
Practice only puts it off: one that comes due meanwhile is played when practice ends.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.flick.aim_card import PlannedFlick
from hulldown_app.sandbox.flick.tile_ghost import TileGhost
from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision, Flick, Placing, Prompt


@dataclass(frozen=True)
class Choosing:
    """A person picks an action: to move the selected tile, or to shoot."""

    tile: TileGhost


@dataclass(frozen=True)
class PlacingTile:
    """A person puts one tile down: to deploy it, or to finish a move."""

    tile: TileGhost
    held: PlannedFlick | None = None


@dataclass(frozen=True)
class Flicking:
    """The dice have allowed a shot, and a person aims it."""

    tank: Tank
    target: str


@dataclass(frozen=True)
class Waiting:
    """There is nothing to do on the table: it is time for dice, a command point or a bot, or the game is over."""

    held: PlannedFlick | None = None


@dataclass(frozen=True)
class Practising:
    """Any turret may be flicked, and the game stays as it is."""

    held: PlannedFlick | None = None


@dataclass(frozen=True)
class Watching:
    """The film of a flick plays, before its result is shown."""

    held: PlannedFlick | None = None


FlickPhase: TypeAlias = Choosing | PlacingTile | Flicking | Waiting | Practising | Watching
MakeTile: TypeAlias = Callable[[Tank, Pose | None], TileGhost]


def next_phase(phase: FlickPhase, game: LiveGame, practising: bool, make_tile: MakeTile) -> FlickPhase:
    """The phase for the game's present prompt."""
    position: Position = game.position
    held = None if _asks_for_action(game.prompt) else held_flick(phase)
    if practising:
        return Practising(held)
    if isinstance(game.prompt, Flick):
        held = None
    if game.bots_turn:
        return Waiting(held)
    match game.prompt:
        case Decision(topic="action", side=side):
            return Choosing(make_tile(position.tanks_of(side)[0], None))
        case Placing(tank=int(number), default=default):
            ghost = default if isinstance(default, Pose) else None
            return PlacingTile(make_tile(position.tanks[number], ghost), held)
        case Flick(tank=number) if position.duel:
            return Flicking(position.tanks[number], position.duel.target)
        case _:
            return Waiting(held)


def _asks_for_action(prompt: Prompt) -> bool:
    return isinstance(prompt, Decision) and prompt.topic == "action"


def held_flick(phase: FlickPhase) -> PlannedFlick | None:
    match phase:
        case Choosing() | Flicking():
            return None
        case _:
            return phase.held


def due_flick(phase: FlickPhase, game: LiveGame) -> PlannedFlick | None:
    """The held flick, if it is the very shot that the rules now ask a person for."""
    held = held_flick(phase)
    duel = game.position.duel
    if held is None or game.bots_turn or not isinstance(game.prompt, Flick):
        return None
    return held if (duel.shooter, duel.target) == (held.tank.number, held.target) else None
