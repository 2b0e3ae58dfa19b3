"""Where a run stands between two entries."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from hulldown_core.campaign.graph import seats_of
from hulldown_core.campaign.rosters import Roster
from hulldown_core.checks.issue import Issue
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, Chapter, Ending, Node
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import MAX_COUNT
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.run import GameResult
from hulldown_core.games import game_of
from hulldown_core.text import Message, Name, msg

UNCHOSEN_NATION: Final = "?"  # of a player who has no platoon yet, in a faction that leaves the choice open


def leaders(scores: Mapping[str, int]) -> list[str]:
    """Those with the highest score."""
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score == best]


class PlayedRound(NamedTuple):
    """A round that is over, with the outcome that chose the branch."""

    mission: Chapter
    outcome: str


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
            mission, outcome = self.path[-1]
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

    @property
    def ranking(self) -> list[Roster]:
        return sorted(self.rosters.values(), key=lambda roster: (-roster.points, -roster.record.won))

    def players_by_faction(self) -> dict[str, list[str]]:
        """The players of each faction that has any, and that the mission has a side for."""
        if self.mission is None:
            return {}
        teams = max(seats_of(self.mission.scenario)) + 1
        present = [roster.player for roster in self.rosters.values() if roster.player.joins <= self.round]
        found: dict[str, list[str]] = {}
        for faction in self.campaign.faction_ids[:teams]:
            if players := [player.id for player in present if player.faction == faction]:
                found[faction] = players
        return found

    @property
    def tables(self) -> int:
        """How many games make this round."""
        return min(map(len, self.players_by_faction().values()), default=0)

    def has_played(self, player: str) -> bool:
        return any(seat.player == player for result in self.results for seat in result.seats)

    def pairings(self) -> list[tuple[str, ...]]:
        """The tables still to play. Those with the fewest games sit first, and opponents change each round."""
        tables = self.tables
        queues: list[list[str]] = []
        for index, players in enumerate(self.players_by_faction().values()):
            chosen = sorted(players, key=self._games_before_this_round)[:tables]
            seated = [player for player in players if player in chosen]
            shift = index * (self.round - 1) % tables
            rotated = seated[shift:] + seated[:shift]
            queues.append([player for player in rotated if not self.has_played(player)])
        return list(zip(*queues, strict=False))[: tables - len(self.results)]

    def _games_before_this_round(self, player: str) -> int:
        games = self.rosters[player].record.games
        return games - 1 if self.has_played(player) else games

    def catch_up(self, roster: Roster) -> int:
        """What the player gets for this mission if their faction trails."""
        return self.campaign.carry_over.catch_up if roster.player.faction in self.trailing else 0

    def allowance(self, roster: Roster) -> list[tuple[Message, int]]:
        """The lines that add up to the limit of the roster's platoon."""
        for_mission = self.mission.extra_points.get(roster.player.faction, 0) if self.mission else 0
        extras = [
            (msg("For this mission"), for_mission),
            (msg("Catch-up"), self.catch_up(roster)),
            (msg("Crew paid by experience"), sum(roster.earned(entry, self.catalog) for entry in roster.tanks)),
        ]
        return [(msg("Budget"), roster.budget)] + [(name, points) for name, points in extras if points]

    def fielded(self, roster: Roster) -> Platoon:
        """The roster's platoon, with its limit as it stands."""
        nation = self.campaign.faction(roster.player.faction).nation or UNCHOSEN_NATION
        limit = sum(points for _, points in self.allowance(roster))
        platoon = roster.platoon or Platoon(nation=nation)
        return platoon.changed(limit=min(max(0, limit), MAX_COUNT), player=roster.player.name)

    def faults(self, roster: Roster) -> list[Issue]:
        """Why the roster may not take the field as it is."""
        if not game_of(self.campaign).has_platoons:
            return []
        platoon = self.fielded(roster)
        issues = platoon_issues(platoon, self.catalog)
        nation = self._fixed_nation(roster)
        if nation is not None and nation != platoon.nation:
            cause = msg("This player's nation is {nation}.", nation=self.catalog.nation(nation).name)
            issues.append(Issue("wrong-nation", cause))
        for entry in platoon.tanks:
            lost = [card.name for card in self.catalog.known_cards(entry.cards) if card.id in roster.lost_heroes]
            lost += [entry.label for wreck in roster.lost_tanks if wreck.id == entry.id]
            for name in lost:
                issues.append(Issue("lost-for-good", msg("{name} was lost for good.", name=name), (entry.id,)))
        return issues

    def _fixed_nation(self, roster: Roster) -> str | None:
        """The faction's, or once the player has played, that of the platoon they signed up with."""
        if nation := self.campaign.faction(roster.player.faction).nation:
            return nation
        first = roster.player.platoon
        return first.nation if first and roster.record.games else None
