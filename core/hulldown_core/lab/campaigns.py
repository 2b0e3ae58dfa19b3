"""Whole campaigns between bots, one for each faction, with rosters that carry over as people's would."""

import pickle
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.trials import Tick
from hulldown_core.campaign.battles import Battle, result_of_game, tonight
from hulldown_core.campaign.graph import seats_of
from hulldown_core.campaign.history import applied
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.sign_up import Recruit, enrolled
from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.campaign import DRAW, Ending
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import GameResult, Seat
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.fielding import Fielding
from hulldown_core.lab.snapshots import RunSnapshot, after_refits
from hulldown_core.simulation.games import Rota, play
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Counters
from hulldown_core.simulation.workers import chunks
from hulldown_core.text import UserError, msg

MOST_ROUNDS: Final = 40
RUNS_A_TASK: Final = 4
SNAPSHOTS: Final = 30  # that are kept of each mission
SNOWBALL: Final = 0.8  # the share of campaigns from which the first win is said to decide them

Replies: TypeAlias = Mapping[str, Sequence[Sequence[BotPlayer]]]  # by mission, a mix of bots for each side


@dataclass
class CampaignTally(Counters):
    """The counts from any number of runs of one campaign."""

    endings: Counter[str | None] = field(default_factory=Counter)  # None for a run that reached none
    visits: Counter[str] = field(default_factory=Counter)  # runs that came to each mission
    branches: Counter[tuple[str, str]] = field(default_factory=Counter)  # games, by mission and outcome
    victors: Counter[str] = field(default_factory=Counter)
    first_winner_won: Counter[bool] = field(default_factory=Counter)
    forfeits: Counter[str] = field(default_factory=Counter)  # games that a faction had no tank for, by mission
    rounds: Counter[str] = field(default_factory=Counter)  # the numbers of those in which each mission came, added up
    # By mission and faction, added up over its games
    points: Counter[tuple[str, str]] = field(default_factory=Counter)
    tanks: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.endings.total()

    @property
    def unfinished(self) -> int:
        return self.endings[None]

    @property
    def first_win(self) -> Rate:
        """How often the first faction to win a game went on to win the campaign."""
        return Rate(self.first_winner_won[True], self.first_winner_won.total())

    @property
    def snowballs(self) -> bool:
        return self.first_win.share >= SNOWBALL

    def reached(self, node_id: str) -> Rate:
        """The runs that came to that mission or ending."""
        return Rate(self.visits[node_id] + self.endings[node_id], self.runs)

    def branch(self, mission_id: str, outcome: str) -> Rate:
        """Of the games of that mission, those with that outcome."""
        return Rate(self.branches[mission_id, outcome], self.games(mission_id))

    def games(self, mission_id: str) -> int:
        return sum(count for (played, _), count in self.branches.items() if played == mission_id)

    def count(self, run: RunState) -> None:
        ending = run.place.id if isinstance(run.place, Ending) else None
        self.endings[ending] += 1
        self.visits.update({played.mission.id for played in run.path})
        self.branches.update((mission.id, outcome) for mission, outcome, _ in run.path)
        for number, played in enumerate(run.path, 1):
            self.rounds[played.mission.id] += number
        if not run.victor:
            return
        self.victors[run.victor] += 1
        factions = run.campaign.faction_ids
        winners = [played.outcome for played in run.path if played.outcome in factions]
        if winners and len(factions) > 1:
            self.first_winner_won[winners[0] == run.victor] += 1


class PlayedRuns(NamedTuple):
    """A tally, and how the first runs to reach each mission came to it, by their numbers and rounds."""

    tally: CampaignTally
    arrivals: dict[str, dict[tuple[int, int], RunSnapshot]]

    def add(self, other: "PlayedRuns") -> None:
        self.tally.add(other.tally)
        for mission_id, more in other.arrivals.items():
            merged = self.arrivals.get(mission_id, {}) | more
            self.arrivals[mission_id] = {key: merged[key] for key in sorted(merged)[:SNAPSHOTS]}

    def snapshots(self, mission_id: str) -> list[RunSnapshot]:
        return list(self.arrivals.get(mission_id, {}).values())


class RunOrder(NamedTuple):
    """The runs to play of a campaign. A mission with no replies is played by the factions' own bots."""

    campaign: Campaign
    replies: Replies | None = None
    starts: Sequence[RunSnapshot] = ()  # which take turns; by default, a new run with a player for each faction
    until: str | None = None  # the mission at which they stop


class _Setup(NamedTuple):
    order: RunOrder
    base: Catalog
    catalog: Catalog
    players: dict[str, BotPlayer]  # by faction


class CampaignExperiment(Experiment):
    """Its `games` are whole runs, and it has one player for each faction."""

    def runs(self, order: RunOrder, stage: str, share: float = 1) -> Iterator[PlayedRuns]:
        """Plays that share of its runs, and yields one result again and again as it grows."""
        campaign = order.campaign
        if not campaign.missions:
            raise UserError(msg("A campaign needs at least one mission."))
        order = order._replace(campaign=campaign.changed(run=None), starts=order.starts or [self._new_run(campaign)])
        players = dict(zip(campaign.faction_ids, self.players, strict=True))
        pickled = pickle.dumps(_Setup(order, self.base, self.base.under(campaign.catalog), players))
        parts = chunks(max(1, round(share * self.games)), RUNS_A_TASK)
        total = PlayedRuns(CampaignTally(), {})
        for played in self.workers.run(partial(_play_runs, pickled, self.series(stage), part) for part in parts):
            total.add(played)
            self._advance(played.tally.runs)
            yield total

    def all_runs(self, order: RunOrder, stage: str, share: float = 1) -> PlayedRuns:
        *_, played = self.runs(order, stage, share)
        return played

    def for_mission(self, scenario: Scenario, fielding: Fielding, games: int, share: float) -> Experiment:
        """With the bots of the factions that take its sides. Its progress counts as that share of these runs."""
        players = [self.players[seat] for seat in seats_of(scenario)]
        counted = 0.0

        def on_progress(fraction: float) -> None:
            nonlocal counted
            self._advance((fraction - counted) * share * self.games)
            counted = fraction

        return Experiment(self.base, players, games, self.seed, self.workers, on_progress, fielding)

    def _new_run(self, campaign: Campaign) -> RunSnapshot:
        """Its players have no tanks yet, so each run starts with other lists."""
        recruits = [Recruit(faction, faction) for faction in campaign.faction_ids]
        run = RunState.opening(enrolled(campaign.changed(run=None), recruits), self.base)
        return RunSnapshot.of(run, run.rosters)


@lru_cache(maxsize=2)
def _unpickled(pickled: bytes) -> _Setup:
    """Once in each process, rather than for every task."""
    setup: _Setup = pickle.loads(pickled)
    return setup


def _play_runs(pickled: bytes, series: int | str, numbers: range, tick: Tick) -> PlayedRuns:
    setup = _unpickled(pickled)
    played = PlayedRuns(CampaignTally(), {})
    for number in numbers:
        played.tally.count(_play_run(setup, series, number, played, tick))
    return played


def _play_run(setup: _Setup, series: int | str, number: int, played: PlayedRuns, tick: Tick) -> RunState:
    """Until it ends, leads nowhere, or has a game that does not finish."""
    order = setup.order
    start = order.starts[number % len(order.starts)]
    run = start.resumed(order.campaign, setup.catalog)
    ready = start.ready
    for _ in range(MOST_ROUNDS):
        if (mission := run.mission) is None:
            break
        played.arrivals.setdefault(mission.id, {})[number, run.round] = RunSnapshot.of(run, run.rosters)
        if mission.id == order.until:
            break
        seed = f"{series}:{number}:{run.round}"
        run, ready = after_refits(run, seed, ready), {}
        (table,) = tonight(run)
        result = _forfeit(run, table)
        if result:
            played.tally.forfeits[mission.id] += 1
        elif (result := _play_battle(run, table, setup, number, seed, tick)) is None:
            break
        for faction, platoon in zip(table.factions, table.scenario.platoons, strict=False):
            played.tally.points[mission.id, faction] += platoon.points(run.catalog)
            played.tally.tanks[mission.id, faction] += len(platoon.tanks)
        run = applied(run, result)
    return run


def _forfeit(run: RunState, table: Battle) -> GameResult | None:
    """If a side has no tanks."""
    assert run.mission is not None
    platoons = table.scenario.platoons
    if all(platoon.tanks for platoon in platoons):
        return None
    with_tanks = [faction for faction, platoon in zip(table.factions, platoons, strict=True) if platoon.tanks]
    outcome = with_tanks[0] if with_tanks else DRAW
    seats = tuple(Seat(player=roster.player.id) for roster in table.rosters.values())
    return GameResult(type="result", round=run.round, mission=run.mission.id, outcome=outcome, seats=seats)


def _play_battle(run: RunState, table: Battle, setup: _Setup, number: int, seed: str, tick: Tick) -> GameResult | None:
    """None if the game did not finish."""
    assert run.mission is not None
    replies = setup.order.replies or {}
    mixes = replies.get(run.mission.id) or [[setup.players[faction]] for faction in table.factions]
    match = Rota([table.scenario], setup.base, mixes).match(number)
    try:
        start, _ = match.start()
        game = play(match, start, seed, tick)
    except UserError as error:
        raise UserError(msg("{file}: {cause}", file=run.mission.label, cause=error.message)) from None
    if game.end is None:
        return None
    return result_of_game(run, table, game.position, game.end)
