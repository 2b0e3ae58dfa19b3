"""Where a run stands between two entries."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from hulldown_core.campaign.graph import can_reward, seats_of
from hulldown_core.campaign.rosters import Roster
from hulldown_core.checks.issue import Issue
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, Chapter, Ending, Node
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import MAX_COUNT
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.restrictions import Restrictions, combined
from hulldown_core.documents.run import GameResult
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.games import game_of
from hulldown_core.text import Message, Name, msg

UNCHOSEN_NATION: Final = "?"  # of a player who has no platoon yet, in a faction that leaves the choice open
_OF_THOSE_THAT_MARCH: Final = ("no-tanks", "restricted")  # faults that tanks at home have no part in


def leaders(scores: Mapping[str, int]) -> list[str]:
    """Those with the highest score."""
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score == best]


class PlayedRound(NamedTuple):
    """A round that is over, with the outcome that chose the branch."""

    mission: Chapter
    outcome: str
    results: tuple[GameResult, ...] = ()


class RunState(NamedTuple):
    """The place that a run has reached in its campaign, and what everyone has there."""

    campaign: Campaign
    catalog: Catalog
    place: Node | None  # none if the last outcome leads nowhere
    rosters: Mapping[str, Roster]
    points: Mapping[str, int]  # each faction's campaign points
    round: int = 1
    results: tuple[GameResult, ...] = ()  # of this round so far
    path: tuple[PlayedRound, ...] = ()
    trailing: frozenset[str] = frozenset()  # the factions that were behind as this round opened

    @classmethod
    def opening(cls, campaign: Campaign, base: Catalog) -> "RunState":
        """Before any entry."""
        players = campaign.run.players if campaign.run else ()
        budget = campaign.carry_over.budget
        rosters = {player.id: Roster(player, player.platoon, budget, damage={}, experience={}) for player in players}
        points = dict.fromkeys(campaign.faction_ids, 0)
        first = campaign.missions[0] if campaign.missions else None
        return cls(campaign, base.under(campaign.catalog), first, rosters, points)

    @property
    def mission(self) -> Chapter | None:
        return self.place if isinstance(self.place, Chapter) else None

    @property
    def story(self) -> list[Name]:
        """What is read aloud on coming here."""
        if self.path:
            mission, outcome, _ = self.path[-1]
            texts = [mission.link(outcome).story]
        else:
            texts = [self.campaign.briefing]
        if isinstance(self.place, Ending):
            texts.append(self.place.story)
        return [text for text in texts if text]

    @property
    def victor(self) -> str | None:
        """At an ending: a faction, or a draw."""
        if not isinstance(self.place, Ending):
            return None
        if self.place.winner:
            return self.place.winner
        ahead = leaders(self.points)
        return ahead[0] if len(ahead) == 1 else DRAW

    def players_by_faction(self) -> dict[str, list[str]]:
        """Those who are here for this round."""
        return self.benches(self.mission, self.round) if self.mission else {}

    def benches(self, mission: Chapter, number: int) -> dict[str, list[str]]:
        """The players who attend a round, of each faction that has any, and that its mission has a side for."""
        teams = max(seats_of(mission.scenario)) + 1
        present = [roster.player for roster in self.rosters.values() if roster.player.attends(number)]
        found: dict[str, list[str]] = {}
        for faction in self.campaign.faction_ids[:teams]:
            if players := [player.id for player in present if player.faction == faction]:
                found[faction] = players
        return found

    @property
    def tables(self) -> int:
        """How many games make this round."""
        return min(map(len, self.players_by_faction().values()), default=0)

    @property
    def is_a_club(self) -> bool:
        """Whether some faction has several players, so that they take turns at numbered tables."""
        return len(self.rosters) > len({roster.player.faction for roster in self.rosters.values()})

    @property
    def all_results(self) -> list[GameResult]:
        """Those that count, from the first round on."""
        earlier = [result for played in self.path for result in played.results]
        return [*earlier, *self.results]

    def has_played(self, player: str) -> bool:
        return any(seat.player == player for result in self.results for seat in result.seats)

    def catch_up(self, roster: Roster) -> int:
        """What the player gets for this mission if their faction trails."""
        return self.campaign.carry_over.catch_up if roster.player.faction in self.trailing else 0

    def roster_side(self, faction: str) -> SkirmishSide | None:
        return self.campaign.roster_side(self.mission, faction) if self.mission else None

    def reward(self, faction: str) -> int:
        """What the branch that led here gives the faction for this mission, or takes from it."""
        if not (self.path and self.mission and can_reward(self.campaign, self.mission, faction)):
            return 0
        mission, outcome, _ = self.path[-1]
        return mission.link(outcome).extra_points.get(faction, 0)

    def command_points(self, roster: Roster) -> int:
        """What the player adds to the side's own in the flick game. A penalty can make that less than none."""
        return roster.command_points + self.catch_up(roster) + self.reward(roster.player.faction)

    def allowance(self, roster: Roster) -> list[tuple[Message, int]]:
        """The lines that add up to the limit of the roster's platoon."""
        first, *extras = self._missions_terms(roster)
        extras += [
            (msg("Catch-up"), self.catch_up(roster)),
            (msg("Crew paid by experience"), sum(roster.earned(entry, self.catalog) for entry in roster.tanks)),
            (msg("Left at home"), min(self._points_at_home(roster), self.shortfall(roster))),
        ]
        return [first] + [(name, points) for name, points in extras if points]

    def _missions_terms(self, roster: Roster) -> list[tuple[Message, int]]:
        faction = roster.player.faction
        side = self.roster_side(faction)
        limit = (msg("Budget"), roster.budget)
        if side and side.keeps_limit:
            limit = (msg("This mission's limit"), side.platoon.limit)
        for_mission = self.mission.extra_points.get(faction, 0) if self.mission else 0
        return [limit, (msg("For this mission"), for_mission), (msg("From the last result"), self.reward(faction))]

    def shortfall(self, roster: Roster) -> int:
        """How much of the budget this mission leaves unused, which tanks that stay at home may take up."""
        return max(0, roster.budget - sum(points for _, points in self._missions_terms(roster)))

    def _points_at_home(self, roster: Roster) -> int:
        at_home = [entry for entry in roster.tanks if entry.id in roster.at_home]
        return sum(entry.points(self.catalog) - roster.earned(entry, self.catalog) for entry in at_home)

    def marching(self, roster: Roster) -> Platoon:
        """The platoon as it takes the field: restricted, and without the tanks that stay at home."""
        platoon = self.fielded(roster).restricted_by(self.restrictions(roster))
        if not roster.at_home:
            return platoon
        spare = platoon.limit - platoon.points(self.catalog)
        # They keep the numbers that they have on the roster.
        platoon = platoon.changed(tanks=[entry.changed(name=roster.label_of(entry)) for entry in roster.marching])
        return platoon.changed(limit=min(max(0, platoon.points(self.catalog) + spare), MAX_COUNT))

    def fielded(self, roster: Roster) -> Platoon:
        """The roster's platoon, with its limit as it stands."""
        nation = self.campaign.faction(roster.player.faction).nation or UNCHOSEN_NATION
        limit = sum(points for _, points in self.allowance(roster))
        platoon = roster.platoon or Platoon(nation=nation)
        return platoon.changed(limit=min(max(0, limit), MAX_COUNT), player=roster.player.name)

    def restrictions(self, roster: Roster) -> Restrictions | None:
        """The campaign's, and those of the side that the roster is brought to in this mission."""
        side = self.roster_side(roster.player.faction)
        return combined(self.campaign.restrictions, side.platoon.restrictions) if side else self.campaign.restrictions

    def faults(self, roster: Roster) -> list[Issue]:
        """Why the roster may not take the field as it is."""
        if not game_of(self.campaign).has_platoons:
            return []
        platoon = self.fielded(roster).restricted_by(self.restrictions(roster))
        issues = platoon_issues(platoon, self.catalog)
        if roster.at_home:
            marching = platoon_issues(self.marching(roster), self.catalog)
            issues = [issue for issue in issues if issue.code not in _OF_THOSE_THAT_MARCH]
            issues += [issue for issue in marching if issue.code in _OF_THOSE_THAT_MARCH]
        nation = self._fixed_nation(roster)
        if nation is not None and nation != platoon.nation:
            cause = msg("This player's nation is {nation}.", nation=self.catalog.nation(nation).name)
            issues.append(Issue("wrong-nation", cause))
        for entry in platoon.tanks:
            lost = [card.name for card in self.catalog.known_cards(entry.cards) if card.id in roster.lost_heroes]
            lost += [wreck.label for wreck in roster.lost_tanks if wreck.id == entry.id]
            for name in lost:
                issues.append(Issue("lost-for-good", msg("{name} was lost for good.", name=name), (entry.id,)))
        return issues

    def _fixed_nation(self, roster: Roster) -> str | None:
        """The faction's, or once the player has played, that of the platoon they signed up with."""
        if nation := self.campaign.faction(roster.player.faction).nation:
            return nation
        first = roster.player.platoon
        return first.nation if first and roster.record.games else None
