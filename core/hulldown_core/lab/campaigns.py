"""Whole campaigns between bots, one for each faction, with rosters that carry over as people's would."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Final, NamedTuple

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.trials import Tick
from hulldown_core.campaign.battles import result_of_game, tonight
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.history import applied
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.sign_up import Recruit, enrolled, samples_for
from hulldown_core.campaign.wording import outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, Ending
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import GameResult, Seat
from hulldown_core.games import game_of
from hulldown_core.lab.refits import plain_refit
from hulldown_core.simulation.caveats import not_simulated
from hulldown_core.simulation.games import Match, play
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Counters
from hulldown_core.simulation.wording import percent_words
from hulldown_core.simulation.workers import Workers, chunks
from hulldown_core.text import Message, UserError, msg

MOST_ROUNDS: Final = 40
RUNS_A_TASK: Final = 4
SNOWBALL: Final = 0.8  # the share of campaigns from which the first win is said to decide them


@dataclass
class CampaignTally(Counters):
    """The counts from any number of runs of one campaign."""

    endings: Counter[str | None] = field(default_factory=Counter)  # None for a run that reached none
    visits: Counter[str] = field(default_factory=Counter)  # runs that came to each mission
    branches: Counter[tuple[str, str]] = field(default_factory=Counter)  # games, by mission and outcome
    victors: Counter[str] = field(default_factory=Counter)
    first_winner_won: Counter[bool] = field(default_factory=Counter)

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
        games = sum(count for (played, _), count in self.branches.items() if played == mission_id)
        return Rate(self.branches[mission_id, outcome], games)

    def count(self, run: RunState) -> None:
        ending = run.place.id if isinstance(run.place, Ending) else None
        self.endings[ending] += 1
        self.visits.update({mission.id for mission, _ in run.path})
        self.branches.update((mission.id, outcome) for mission, outcome in run.path)
        if not run.victor:
            return
        self.victors[run.victor] += 1
        factions = run.campaign.faction_ids
        winners = [outcome for _, outcome in run.path if outcome in factions]
        if winners and len(factions) > 1:
            self.first_winner_won[winners[0] == run.victor] += 1


class _Setup(NamedTuple):
    start: RunState
    base: Catalog
    players: dict[str, BotPlayer]  # by faction


def simulate_campaign(
    campaign: Campaign, base: Catalog, players: Sequence[BotPlayer], runs: int, seed: int, workers: Workers
) -> Iterator[CampaignTally]:
    """Yields one tally again and again as it grows. There is one player for each faction."""
    if not campaign.missions:
        raise UserError(msg("A campaign needs at least one mission."))
    by_faction = dict(zip(campaign.faction_ids, players, strict=True))
    pickled = pickle.dumps(_Setup(_first_round(campaign, base), base, by_faction))
    tasks = (partial(_play_runs, pickled, seed, numbers) for numbers in chunks(runs, RUNS_A_TASK))
    total = CampaignTally()
    for tally in workers.run(tasks):
        total.add(tally)
        yield total


def _first_round(campaign: Campaign, base: Catalog) -> RunState:
    """A new run, in which each faction has one player with its first sample platoon."""
    recruits = []
    for faction in campaign.faction_ids:
        platoon = next(iter(samples_for(campaign, faction)), None)
        recruits.append(Recruit(faction, faction, platoon))
    return RunState.opening(enrolled(campaign.changed(run=None), recruits), base)


@lru_cache(maxsize=2)
def _unpickled(pickled: bytes) -> _Setup:
    """Once in each process, rather than for every task."""
    setup: _Setup = pickle.loads(pickled)
    return setup


def _play_runs(pickled: bytes, seed: int, numbers: range, tick: Tick) -> CampaignTally:
    setup = _unpickled(pickled)
    tally = CampaignTally()
    for number in numbers:
        tally.count(_play_run(setup, f"{seed}:{number}", tick))
    return tally


def _play_run(setup: _Setup, seed: str, tick: Tick) -> RunState:
    """Until it ends, leads nowhere, or has a game that does not finish."""
    run = setup.start
    while run.mission and run.round <= MOST_ROUNDS:
        if game_of(run.campaign).has_platoons:
            run = _after_refits(run)
        result = _play_round(run, setup, f"{seed}:{run.round}", tick)
        if result is None:
            break
        run = applied(run, result)
    return run


def _after_refits(run: RunState) -> RunState:
    for player_id in list(run.rosters):
        with suppress(UserError):  # with no legal platoon to be had, it fights with what it has
            run = applied(run, plain_refit(run, run.rosters[player_id]))
    return run


def _play_round(run: RunState, setup: _Setup, seed: str, tick: Tick) -> GameResult | None:
    """A side with no tanks forfeits. None if the game did not finish."""
    assert run.mission is not None
    (table,) = tonight(run)
    platoons = table.scenario.platoons
    if not all(platoon.tanks for platoon in platoons):
        with_tanks = [faction for faction, platoon in zip(table.factions, platoons, strict=True) if platoon.tanks]
        outcome = with_tanks[0] if with_tanks else DRAW
        seats = tuple(Seat(player=roster.player.id) for roster in table.rosters.values())
        return GameResult(type="result", round=run.round, mission=run.mission.id, outcome=outcome, seats=seats)

    match = Match(table.scenario, setup.base, [setup.players[faction] for faction in table.factions])
    try:
        start, _ = match.start()
        game = play(match, start, seed, tick)
    except UserError as error:
        raise UserError(msg("{file}: {cause}", file=run.mission.label, cause=error.message)) from None
    if game.end is None:
        return None
    return result_of_game(run, table, game.position, game.end)


def campaign_verdict(campaign: Campaign, tally: CampaignTally) -> list[Message]:
    """The headline first."""
    lines = []
    rate = tally.first_win.words
    if tally.snowballs:
        lines.append(msg("The first win decides almost everything: its winner takes {rate} of campaigns.", rate=rate))
    elif tally.first_win.games:
        lines.append(msg("The first win does not settle it: its winner takes {rate} of campaigns.", rate=rate))

    outcomes = list(campaign.faction_ids)
    if tally.victors[DRAW]:
        outcomes.append(DRAW)
    split = [percent_words(outcome_name(campaign, outcome), tally.victors[outcome], tally.runs) for outcome in outcomes]
    lines.append(msg("{parts:;}.", parts=split))

    if tally.unfinished:
        lines.append(msg("{n} {n:run|runs} reached no ending.", n=tally.unfinished))
    never_reached = [node.label for node_id, node in campaign.nodes.items() if not tally.reached(node_id).part]
    if never_reached:
        lines.append(msg("Never reached: {names}.", names=never_reached))
    return lines


def campaign_small_print(campaign: Campaign, base: Catalog, tally: CampaignTally) -> Message:
    """Whose games the figures are from, and what those left out."""
    sentences = [msg("From {n} campaigns between bots; people may play it differently.", n=tally.runs)]
    if game_of(campaign).has_platoons:
        sentences.append(msg("They start with the first mission's platoons, and refit plainly."))
    left_out = {}
    for mission in campaign.missions:
        for name in not_simulated(scenario_of(campaign, mission), base):
            left_out[str(name)] = name
    if left_out:
        sentences.append(msg("Not simulated: {things}.", things=list(left_out.values())))
    return msg("{sentences: }", sentences=sentences)
