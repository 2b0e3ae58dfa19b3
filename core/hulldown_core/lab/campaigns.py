"""Whole campaigns between bots, one for each faction, with rosters that carry over as people's would."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import lru_cache, partial
from typing import Final

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.trials import Tick
from hulldown_core.campaign.battles import result_of_game, tonight
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.history import applied
from hulldown_core.campaign.rosters import Roster, after_refit
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.sign_up import Recruit, enrolled, samples_for
from hulldown_core.campaign.wording import outcome_name
from hulldown_core.documents import Campaign, SkirmishScenario
from hulldown_core.documents.campaign import DRAW, Ending
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import GameResult, Refit, Seat
from hulldown_core.lab.list_maker import ListMaker
from hulldown_core.simulation.caveats import not_simulated
from hulldown_core.simulation.games import Match, opening, play
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import Message, UserError, msg

MOST_ROUNDS: Final = 40
RUNS_A_TASK: Final = 4
USUAL_RUNS: Final = {"skirmish": 400, "flick": 100}
SNOWBALL: Final = 0.8


@dataclass
class CampaignTally:
    runs: Counter[str | None] = field(default_factory=Counter)  # by ending; None for a run that reached none
    visits: Counter[str] = field(default_factory=Counter)  # runs that came to each mission
    branches: Counter[tuple[str, str]] = field(default_factory=Counter)  # games, by mission and outcome
    victors: Counter[str] = field(default_factory=Counter)
    led: Counter[bool] = field(default_factory=Counter)  # whether the first to win a game went on to win the campaign

    @property
    def count(self) -> int:
        return self.runs.total()

    @property
    def first_win(self) -> Rate:
        return Rate(self.led[True], self.led.total())

    def add(self, other: "CampaignTally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    def branch(self, mission: str, outcome: str) -> Rate:
        return Rate(self.branches[mission, outcome], sum(n for (at, _), n in self.branches.items() if at == mission))


def wage(
    campaign: Campaign, base: Catalog, players: Sequence[BotPlayer], runs: int, seed: int, workers: Workers
) -> Iterator[CampaignTally]:
    """Yields one tally again and again as it grows. There is one player for each faction."""
    if not campaign.missions:
        raise UserError(msg("A campaign needs at least one mission."))
    recruits = [Recruit(f, f, next(iter(samples_for(campaign, f)), None)) for f in campaign.faction_ids]
    start = RunState.opening(enrolled(campaign.changed(run=None), recruits), base)
    packed, total = pickle.dumps((start, base, dict(zip(campaign.faction_ids, players, strict=True)))), CampaignTally()
    tasks = (
        partial(_wage_some, packed, seed, range(n, min(runs, n + RUNS_A_TASK))) for n in range(0, runs, RUNS_A_TASK)
    )
    for wars in workers.run(tasks):
        total.add(wars)
        yield total


_unpacked = lru_cache(maxsize=2)(pickle.loads)


def _wage_some(packed: bytes, seed: int, numbers: range, tick: Tick) -> CampaignTally:
    wars = CampaignTally()
    start, base, players = _unpacked(packed)
    for number in numbers:
        now: RunState = start
        while now.mission and now.round <= MOST_ROUNDS:
            for name in now.rosters if now.campaign.game == "skirmish" else ():
                with suppress(UserError):  # with no legal platoon to be had, it fights with what it has
                    now = applied(now, refitted(now, now.rosters[name]))
            result = _fought(now, base, players, f"{seed}:{number}:{now.round}", tick)
            if result is None:
                break
            now = applied(now, result)
        _count(wars, now)
    return wars


def _fought(now: RunState, base: Catalog, players: dict[str, BotPlayer], seed: str, tick: Tick) -> GameResult | None:
    """A side with no tanks forfeits. None if the game did not finish."""
    assert now.mission is not None
    (table,) = tonight(now)
    scenario = table.scenario
    if isinstance(scenario, SkirmishScenario) and not all(platoon.tanks for platoon in scenario.platoons):
        present = (faction for faction, platoon in zip(table.factions, scenario.platoons, strict=True) if platoon.tanks)
        seats = tuple(Seat(player=roster.player.id) for roster in table.rosters.values())
        return GameResult(
            type="result", round=now.round, mission=now.mission.id, outcome=next(present, DRAW), seats=seats
        )
    try:
        match = Match(scenario, base, [players[faction] for faction in table.factions])
        played = play(match, opening(scenario, base)[0], seed, tick)
    except UserError as error:
        raise UserError(msg("{file}: {cause}", file=now.mission.label, cause=error.message)) from None
    return played.end and result_of_game(now, table, played.position, played.end)


def refitted(now: RunState, roster: Roster) -> Refit:
    """Repairs everything, sells cards and then tanks until that is paid for, and spends the rest."""
    platoon = now.fielded(roster)
    if platoon.nation == "?":
        platoon = platoon.changed(nation=now.catalog.nations[0].id)
    refit = Refit(type="refit", round=now.round, player=roster.player.id, platoon=platoon, repairs=dict(roster.damage))
    depot = ListMaker(
        now.catalog, platoon.nation, [e.id for e in (*roster.tanks, *roster.lost_tanks)], barred=roster.lost_heroes
    )
    while True:
        platoon = now.fielded(after_refit(roster, refit, now.campaign.carry_over, now.catalog))
        bare = platoon.changed(tanks=[entry.changed(cards=()) for entry in platoon.tanks])
        if depot.spare(platoon) >= 0 and (depot.tanks_for(platoon) or not depot.tanks_for(bare) or now.round == 1):
            return refit.changed(platoon=depot.filled_plainly(platoon))
        if bare == platoon and len(platoon.tanks) <= 1:
            return refit.changed(repairs={})
        refit = refit.changed(platoon=bare if bare != platoon else platoon.without_tank(platoon.tanks[-1].id))


def _count(wars: CampaignTally, now: RunState) -> None:
    wars.runs[now.place.id if isinstance(now.place, Ending) else None] += 1
    wars.visits.update({mission.id for mission, _ in now.path})
    wars.branches.update((mission.id, outcome) for mission, outcome in now.path)
    if victor := now.victor:
        wars.victors[victor] += 1
        factions = now.campaign.faction_ids
        if len(factions) > 1 and (first := next((outcome for _, outcome in now.path if outcome in factions), None)):
            wars.led[first == victor] += 1


def war_verdict(campaign: Campaign, wars: CampaignTally) -> list[Message]:
    """The headline first."""
    outcomes = [outcome for outcome in (*campaign.faction_ids, DRAW) if outcome != DRAW or wars.victors[DRAW]]
    split = [
        msg("{name} {n:.0f}%", name=outcome_name(campaign, o), n=100 * wars.victors[o] / wars.count) for o in outcomes
    ]
    lines = [msg("{parts:;}.", parts=split)]
    if wars.first_win.games:
        decisive = msg(
            "The first win decides almost everything: its winner takes {rate} of campaigns.", rate=wars.first_win.words
        )
        open_ = msg(
            "The first win does not settle it: its winner takes {rate} of campaigns.", rate=wars.first_win.words
        )
        lines.insert(0, decisive if wars.first_win.share >= SNOWBALL else open_)
    if wars.runs[None]:
        lines.append(msg("{n} {n:run|runs} reached no ending.", n=wars.runs[None]))
    if unseen := [node.label for name, node in campaign.nodes.items() if not wars.visits[name] + wars.runs[name]]:
        lines.append(msg("Never reached: {names}.", names=unseen))
    return lines


def war_small_print(campaign: Campaign, base: Catalog, wars: CampaignTally) -> Message:
    sentences = [msg("From {n} campaigns between bots; people may play it differently.", n=wars.count)]
    if campaign.game == "skirmish":
        sentences.append(msg("They start with the first mission's platoons, and refit plainly."))
    found = (name for mission in campaign.missions for name in not_simulated(scenario_of(campaign, mission), base))
    if left_out := list({str(name): name for name in found}.values()):
        sentences.append(msg("Not simulated: {things}.", things=left_out))
    return msg("{sentences: }", sentences=sentences)
