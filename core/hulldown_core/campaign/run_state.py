"""Where a run stands between two entries."""

from collections.abc import Mapping
from typing import NamedTuple

from hulldown_core.campaign.graph import seats_of
from hulldown_core.campaign.rosters import Roster
from hulldown_core.checks.issue import Issue
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, Chapter, Ending, Node
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.run import GameResult
from hulldown_core.text import Message, msg


class RunState(NamedTuple):
    campaign: Campaign
    catalog: Catalog
    place: Node | None  # none if the last outcome leads nowhere
    rosters: Mapping[str, Roster]
    points: Mapping[str, int]  # each faction's campaign points
    round: int = 1
    results: tuple[GameResult, ...] = ()  # of this round so far
    path: tuple[tuple[Chapter, str], ...] = ()  # each round played, with its outcome
    trailing: frozenset[str] = frozenset()  # the factions that were behind as this round opened

    @classmethod
    def opening(cls, campaign: Campaign, base: Catalog) -> "RunState":
        players = campaign.run.players if campaign.run else ()
        rosters = {p.id: Roster(p, p.platoon, campaign.carry_over.budget, {}, {}) for p in players}
        points = dict.fromkeys(campaign.faction_ids, 0)
        return cls(campaign, base.under(campaign.catalog), next(iter(campaign.missions), None), rosters, points)

    @property
    def mission(self) -> Chapter | None:
        return self.place if isinstance(self.place, Chapter) else None

    @property
    def story(self) -> list[str | dict[str, str]]:
        """What is read aloud on coming here."""
        before = self.path[-1][0].link(self.path[-1][1]).story if self.path else self.campaign.briefing
        return [text for text in (before, self.place.story if isinstance(self.place, Ending) else "") if text]

    @property
    def victor(self) -> str | None:
        """At an ending: a faction, or a draw."""
        if not isinstance(self.place, Ending):
            return None
        leaders = [faction for faction, points in self.points.items() if points == max(self.points.values())]
        return self.place.winner or (leaders[0] if len(leaders) == 1 else DRAW)

    @property
    def ranking(self) -> list[Roster]:
        return sorted(self.rosters.values(), key=lambda roster: (-roster.points, -roster.record[0]))

    def benches(self) -> dict[str, list[str]]:
        """The players of each faction that has any, and that the mission has a side for."""
        seated = self.campaign.faction_ids[: max(seats_of(self.mission.scenario)) + 1] if self.mission else []
        present = [roster.player for roster in self.rosters.values() if roster.player.joins <= self.round]
        found = {faction: [player.id for player in present if player.faction == faction] for faction in seated}
        return {faction: players for faction, players in found.items() if players}

    @property
    def tables(self) -> int:
        """How many games make this round."""
        return min(map(len, self.benches().values()), default=0)

    def has_played(self, player: str) -> bool:
        return any(seat.player == player for result in self.results for seat in result.seats)

    def pairings(self) -> list[tuple[str, ...]]:
        """The tables still to play. Those with the fewest games sit first, and opponents change each round."""
        seated: list[list[str]] = []
        for index, players in enumerate(self.benches().values()):
            playing = sorted(players, key=lambda name: sum(self.rosters[name].record) - self.has_played(name))
            playing = sorted(playing[: self.tables], key=players.index)
            shift = index * (self.round - 1) % self.tables
            seated.append([name for name in playing[shift:] + playing[:shift] if not self.has_played(name)])
        return list(zip(*seated, strict=False))[: self.tables - len(self.results)]

    def catch_up(self, roster: Roster) -> int:
        return self.campaign.carry_over.catch_up * (roster.player.faction in self.trailing)

    def allowance(self, roster: Roster) -> list[tuple[Message, int]]:
        """The lines that add up to the limit of the roster's platoon."""
        extras = [
            (msg("For this mission"), self.mission.extra_points.get(roster.player.faction, 0) if self.mission else 0),
            (msg("Catch-up"), self.catch_up(roster)),
            (msg("Crew paid by experience"), sum(roster.earned(entry, self.catalog) for entry in roster.tanks)),
        ]
        return [(msg("Budget"), roster.budget), *(line for line in extras if line[1])]

    def fielded(self, roster: Roster) -> Platoon:
        """The roster's platoon, with its limit as it now is."""
        nation = self.campaign.faction(roster.player.faction).nation or "?"
        limit = sum(points for _, points in self.allowance(roster))
        platoon = roster.platoon or Platoon(nation=nation)
        return platoon.changed(limit=min(max(0, limit), 100_000), player=roster.player.name)

    def faults(self, roster: Roster) -> list[Issue]:
        """Why the roster may not take the field as it is."""
        if self.campaign.game == "flick":
            return []
        platoon, catalog = self.fielded(roster), self.catalog
        issues = platoon_issues(platoon, catalog)
        first = roster.player.platoon
        nation = self.campaign.faction(roster.player.faction).nation or (
            first.nation if first and sum(roster.record) else None
        )
        if nation not in (None, platoon.nation):
            cause = msg("This player's nation is {nation}.", nation=catalog.nation(nation or "").name)
            issues.append(Issue("wrong-nation", cause))
        for entry in platoon.tanks:
            lost = [card.name for card in catalog.known_cards(entry.cards) if card.id in roster.lost_heroes]
            for name in lost + [entry.label for old in roster.lost_tanks if old.id == entry.id]:
                issues.append(Issue("lost-for-good", msg("{name} was lost for good.", name=name), (entry.id,)))
        return issues
