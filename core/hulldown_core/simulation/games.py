"""One game between bots. It depends on nothing but its scenario, its players and its seed."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, NamedTuple, Protocol

from hulldown_core.bots.seating import Bot, Seating
from hulldown_core.bots.trials import Tick
from hulldown_core.documents import FlickScenario, Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.flick import game as flick
from hulldown_core.geometry import Point, Pose
from hulldown_core.match import Answer, End, Event, Placing, State, play_out
from hulldown_core.match.record import Record
from hulldown_core.skirmish import game as skirmish

TURN_CAPS: Final = {"skirmish": 60, "flick": 200}  # beyond any limit of the mission's own


class Contestant(Protocol):
    def seated(self, game: str, random: Random, tick: Tick) -> Bot: ...


class Match(NamedTuple):
    """One contestant for each side, in the scenario's order."""

    scenario: Scenario
    base: Catalog
    players: Sequence[Contestant]


class Played(NamedTuple):
    seed: str
    position: Any  # as it ended
    end: End | None  # none if the cap stopped it
    turns: int
    trail: list[tuple[int, Point]]  # where each move of each side ended


def opening(scenario: Scenario, base: Catalog) -> tuple[State[Any], list[Event]]:
    """Raises Refused if the game cannot start."""
    return flick.start(scenario) if isinstance(scenario, FlickScenario) else skirmish.start(scenario, base)


def play(
    match: Match, start: State[Any], seed: str, tick: Tick, heard: Callable[[Answer], object] | None = None
) -> Played:
    scenario, game = match.scenario, match.scenario.game
    bots = [player.seated(game, Random(f"{seed}:{side}"), tick) for side, player in enumerate(match.players)]
    seating, trail = Seating(bots, Random(f"{seed}:dice")), []
    limits = (getattr(scenario.mission, name, None) for name in ("turn_limit", "round_limit", "action_limit"))
    cap, clock = TURN_CAPS[game] + max(limit or 0 for limit in limits), "round" if game == "flick" else "turn"

    def answer(state: State[Any]) -> Answer:
        given = seating.answer(state)
        if isinstance(given, Pose) and isinstance(state.prompt, Placing) and state.prompt.topic == "move":
            trail.append((state.prompt.side, given.point))
        if heard:
            heard(given)
        return given

    tick()
    position, end = play_out(start, answer, lambda position: getattr(position, clock) > cap)
    return Played(seed, position, end, min(cap, getattr(position, clock)), trail)


def recorded(match: Match, seed: str, tick: Tick = lambda: None) -> Record[Any]:
    """The same game again, with every step, to watch."""
    record: Record[Any] = Record(opening(match.scenario, match.base), 0)
    play(match, record.state, seed, tick, record.answer)
    return record
