"""One game between bots. It depends on nothing but its scenario, its players and its seed."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, NamedTuple, TypeAlias

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.seating import Seating
from hulldown_core.bots.trials import Tick
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import AnyPosition, game_of
from hulldown_core.geometry import Point, Pose
from hulldown_core.match import Answer, End, Event, Placing, State, play_out
from hulldown_core.match.record import Record

# How a game is counted: under the first side of the winning team, or as one of these three.
Result: TypeAlias = int | str
DRAWN: Final = "draw"
LOST: Final = "lost"  # by a team that has no opponent
UNFINISHED: Final = "unfinished"  # stopped by the turn cap


class Match(NamedTuple):
    """A scenario, with one bot for each side in the scenario's order."""

    scenario: Scenario
    base: Catalog
    players: Sequence[BotPlayer]

    def start(self) -> tuple[State[Any], list[Event]]:
        """Raises Refused if the game cannot start."""
        return game_of(self.scenario).start(self.scenario, self.base)

    @property
    def rota(self) -> "Rota":
        return Rota([self.scenario], self.base, [[player] for player in self.players])


class Rota(NamedTuple):
    """Matches that differ from game to game: the scenarios take turns, and each team picks a bot from its mix."""

    scenarios: Sequence[Scenario]  # one mission, with different forces
    base: Catalog
    mixes: Sequence[Sequence[BotPlayer]]  # for each side

    def match(self, number: int) -> Match:
        scenario = self.scenarios[number % len(self.scenarios)]
        players = []
        for mix, team in zip(self.mixes, scenario.teams, strict=True):
            place = int(Random(f"{number}:{team}").random() * len(mix)) if len(mix) > 1 else 0
            players.append(mix[place])
        return Match(scenario, self.base, players)


class Destination(NamedTuple):
    """Where a move by one of a side's tanks ended."""

    side: int
    point: Point


class PlayedGame(NamedTuple):
    """A game as it stood when it ended, or when the turn cap stopped it."""

    position: AnyPosition
    end: End | None  # none if the cap stopped it
    turns: int
    destinations: list[Destination]

    @property
    def result(self) -> Result:
        if self.end is None:
            return UNFINISHED
        if self.end.winners:
            return min(self.end.winners)
        teams = set(self.position.scenario.teams)
        return LOST if len(teams) == 1 else DRAWN

    @property
    def ending(self) -> str:
        return self.end.ending if self.end else UNFINISHED


def play(
    match: Match, start: State[Any], seed: str, tick: Tick, on_answer: Callable[[Answer], object] | None = None
) -> PlayedGame:
    scenario = match.scenario
    bots = [player.seated(scenario.game, Random(f"{seed}:{side}"), tick) for side, player in enumerate(match.players)]
    seating = Seating(bots, Random(f"{seed}:dice"))
    turn_cap = game_of(scenario).turn_cap(scenario)
    destinations: list[Destination] = []

    def answer(state: State[Any]) -> Answer:
        given = seating.answer(state)
        if isinstance(given, Pose) and isinstance(state.prompt, Placing) and state.prompt.topic == "move":
            destinations.append(Destination(state.prompt.side, given.point))
        if on_answer:
            on_answer(given)
        return given

    tick()
    position, end = play_out(start, answer, lambda position: position.turn > turn_cap)
    return PlayedGame(position, end, min(turn_cap, position.turn), destinations)


def recorded(match: Match, seed: str, tick: Tick = lambda: None) -> Record[Any]:
    """The same game again, with every step, to watch."""
    record: Record[Any] = Record(match.start(), 0)
    play(match, record.state, seed, tick, record.answer)
    return record
