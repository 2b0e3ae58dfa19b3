"""The forces that one mission of a campaign is played with: the rosters that reach it, and not its samples."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

from hulldown_core.bots.players import BotPlayer
from hulldown_core.campaign.battles import battle_of
from hulldown_core.campaign.history import History, history
from hulldown_core.campaign.pairings import pairings
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents import Campaign, Scenario, SkirmishScenario
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import GameResult, Refit
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.games import game_of
from hulldown_core.lab.campaigns import SNAPSHOTS, CampaignExperiment, RunOrder
from hulldown_core.lab.fielding import Fielding, has_lists, named_by_type, spread_of_lists
from hulldown_core.lab.handicaps import with_tried
from hulldown_core.lab.snapshots import RunSnapshot, after_refits
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import Message, UserError, msg

FEWEST_TABLES: Final = 8  # below which more runs are played, for a mission that few of them reach
MORE_RUNS: Final = 4  # times as many


class RosterFielding:
    """Brings those tables to the mission as it is given. They refit for it, so a change of its limits tells.

    With `by_type`, a tank is named for its type, since its own name means another in each roster.
    """

    def __init__(self, campaign: Campaign, tables: Sequence[RunSnapshot], by_type: bool = True) -> None:
        self._campaign = campaign
        self._tables = tables
        self._by_type = by_type
        self._refitted: dict[str, list[dict[str, Roster]]] = {}  # by the terms on which the rosters are brought

    def __call__(self, scenario: Scenario, base: Catalog) -> Sequence[Scenario]:
        mission = self._campaign.nodes[self._tables[0].mission]
        assert isinstance(mission, Chapter)
        campaign = with_tried(self._campaign, mission, scenario, base)
        catalog = base.under(campaign.catalog)
        runs = [table.resumed(campaign, catalog) for table in self._tables]
        terms = repr([_terms(run) for run in runs])
        if terms not in self._refitted:
            self._refitted[terms] = [
                dict(after_refits(run, str(number), table.ready).rosters)
                for number, (run, table) in enumerate(zip(runs, self._tables, strict=True))
            ]

        fielded = []
        for run, rosters in zip(runs, self._refitted[terms], strict=True):
            played = battle_of(run._replace(rosters=rosters), tuple(rosters)).scenario
            # A forfeit is no game of the mission, and nor is one that leaves out a side.
            if len(played.sides) == len(scenario.sides) and all(platoon.tanks for platoon in played.platoons):
                fielded.append(_by_type(played, scenario, catalog) if self._by_type and has_lists(played) else played)
        return fielded or spread_of_lists(scenario, base)


def _terms(run: RunState) -> list[object]:
    """All that a refit takes from the mission."""
    return [
        (bool(run.roster_side(roster.player.faction)), run.fielded(roster).limit, run.restrictions(roster))
        for roster in run.rosters.values()
    ]


def _by_type(played: SkirmishScenario, designed: Scenario, catalog: Catalog) -> SkirmishScenario:
    sides = []
    for index, side in enumerate(played.sides):
        lent = {entry.id for entry in designed.platoons[index].tanks}
        own = [entry for entry in side.platoon.tanks if entry.id not in lent and catalog.tank(entry.type)]
        named = dict(zip((entry.id for entry in own), named_by_type(own, index, catalog), strict=True))
        tanks = [named.get(entry.id, entry) for entry in side.platoon.tanks]
        damage = {named[tank].id if tank in named else tank: points for tank, points in side.damage.items()}
        sides.append(side.changed(platoon=side.platoon.changed(tanks=tanks), damage=damage))
    return played.changed(sides=sides)


class MissionRosters:
    """Finds who comes to a mission, once, when that is first asked.

    They are the run's own players if it has come here; else bots play on from where it stands, or from the start.
    """

    def __init__(self, campaign: Campaign, mission_id: str, base: Catalog) -> None:
        self._campaign = campaign
        self._mission_id = mission_id
        self._base = base
        self._fielding: Fielding | None = None
        self.words: Message | None = None  # whose they are, once that is known

    @cached_property
    def mark(self) -> str:
        """It changes with whatever could change who comes, and with the limits, but not with the mission's table."""
        campaign = self._campaign
        blank = game_of(campaign).blank()
        missions = [each.changed(scenario=blank) if each.id == self._mission_id else each for each in campaign.missions]
        limits = [platoon.limit for platoon in campaign.platoons]
        return f"{fingerprint(campaign.changed(missions=missions), self._base)} {limits} {hash(repr(campaign.run))}"

    def fielding(self, workers: Workers) -> Fielding:
        if self._fielding is None:
            self._fielding, self.words = self._find(workers)
        return self._fielding

    def _find(self, workers: Workers) -> tuple[Fielding, Message]:
        campaign = self._campaign
        has_platoons = game_of(campaign).has_platoons
        forces = msg("the rosters") if has_platoons else msg("the command points")
        so_far = history(campaign, self._base)
        if tables := _real_tables(so_far, self._mission_id):
            words = [msg("It is played with {forces} of this run's players.", forces=forces)]
            if has_platoons and any(table.rosters.keys() - table.ready.keys() for table in tables):
                words.append(msg("Bots refit for those who have yet to."))
            return RosterFielding(campaign, tables, by_type=False), msg("{sentences: }", sentences=words)

        try:
            if (waiting := _waiting_tables(so_far)) and (tables := self._played_to(waiting, workers)):
                onward = msg("It is played with {forces} that this run could bring here.", forces=forces)
                return RosterFielding(campaign, tables), onward
            if tables := self._played_to((), workers):
                fresh = msg("It is played with {forces} that bots bring here in the campaign.", forces=forces)
                return RosterFielding(campaign, tables), fresh
        except UserError as error:  # an earlier mission's fault should not keep this one from being tested
            cause = msg("No run came here, so it is tested on its own: {cause}", cause=error.message)
            return spread_of_lists, cause
        return spread_of_lists, msg("No run came here, so it is tested on its own.")

    def _played_to(self, starts: Sequence[RunSnapshot], workers: Workers) -> list[RunSnapshot]:
        players = [BotPlayer()] * len(self._campaign.factions)
        runs = min(SNAPSHOTS, game_of(self._campaign).usual_runs)
        experiment = CampaignExperiment(self._base, players, runs, 0, workers)
        order = RunOrder(self._campaign, starts=starts, until=self._mission_id)
        for share in (1, MORE_RUNS):
            tables = experiment.all_runs(order, "rosters", share).snapshots(self._mission_id)
            if len(tables) >= FEWEST_TABLES:
                break
        return tables


def fielding_of(rosters: MissionRosters | None, workers: Workers) -> Fielding:
    """With none, for a mission that is in no campaign."""
    return rosters.fielding(workers) if rosters else spread_of_lists


def _real_tables(so_far: History, mission_id: str) -> list[RunSnapshot]:
    """Those of the latest round in which the run played that mission, or is playing it."""
    tables = [table for table in _waiting_tables(so_far) if table.mission == mission_id]
    for entry, before, _, objection in reversed(so_far.steps):
        if isinstance(entry, GameResult) and entry.mission == mission_id and not objection:
            players = [seat.player for seat in entry.seats]
            tables.append(RunSnapshot.of(before, players, ready=players))
    return [table for table in tables if table.path == tables[0].path]


def _waiting_tables(so_far: History) -> list[RunSnapshot]:
    """Those still to play in this round. In the first, the platoons that the players signed up with are ready."""
    now = so_far.now
    if now.mission is None:
        return []
    entries = [step.entry for step in so_far.steps if not step.objection]
    refitted = [entry.player for entry in entries if isinstance(entry, Refit) and entry.round == now.round]
    return [RunSnapshot.of(now, players, players if now.round == 1 else refitted) for players in pairings(now)]
