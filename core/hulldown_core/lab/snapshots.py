"""A table's players on their way into a mission, apart from the campaign, so that a changed one can take them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from hulldown_core.campaign.history import applied
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import PlayedRound, RunState
from hulldown_core.documents import Campaign
from hulldown_core.documents.catalog import Catalog
from hulldown_core.lab.refits import bot_refit
from hulldown_core.text import UserError


class RunSnapshot(NamedTuple):
    """A run of one table as a round opens."""

    mission: str
    rosters: Mapping[str, Roster]
    points: Mapping[str, int]
    path: tuple[tuple[str, str], ...]  # each round's mission and outcome
    trailing: frozenset[str]
    ready: Mapping[str, int]  # the players who have made their own refit, with the limit that they made it for

    @classmethod
    def of(cls, run: RunState, players: Collection[str], ready: Collection[str] = ()) -> "RunSnapshot":
        assert run.mission is not None
        rosters = {player: _always_present(run.rosters[player]) for player in players}
        limits = {player: run.fielded(roster).limit for player, roster in rosters.items() if player in ready}
        path = tuple((mission.id, outcome) for mission, outcome, _ in run.path)
        return cls(run.mission.id, rosters, run.points, path, run.trailing, limits)

    def resumed(self, campaign: Campaign, catalog: Catalog) -> RunState:
        missions = {mission.id: mission for mission in campaign.missions}
        path = tuple(PlayedRound(missions[mission], outcome) for mission, outcome in self.path)
        place = missions[self.mission]
        return RunState(campaign, catalog, place, self.rosters, self.points, len(path) + 1, (), path, self.trailing)


def _always_present(roster: Roster) -> Roster:
    """The bot that takes a player's place misses no round."""
    player = roster.player
    if player.absent or player.leaves:
        return roster._replace(player=player.changed(absent=(), leaves=None))
    return roster


def after_refits(run: RunState, seed: str, ready: Mapping[str, int]) -> RunState:
    """Bots refit each roster that takes the field, unless its player has, and it is still legal for the same limit."""
    for player, roster in run.rosters.items():
        if not run.roster_side(roster.player.faction):
            continue
        if ready.get(player) == run.fielded(roster).limit and not run.faults(roster):
            continue
        with suppress(UserError):  # with no legal platoon to be had, it fights with what it has
            run = applied(run, bot_refit(run, roster, Random(f"{seed}:{player}")))
    return run
