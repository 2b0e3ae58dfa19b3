"""The players of a run in order, and how ties between them are broken."""

from collections import Counter
from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

from hulldown_core.campaign.attendance import attendance
from hulldown_core.campaign.pairings import meetings_before
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import whereabouts
from hulldown_core.games import game_of
from hulldown_core.text import Message, Text, msg


class PlayerStanding(NamedTuple):
    """One player's line of the standings. Players who are level on everything share a place."""

    place: int
    roster: Roster
    opponents_points: int  # the campaign points, as they now stand, of the opponent in each game played
    kills: int
    byes: int

    @property
    def merit(self) -> tuple[int, ...]:
        return self.roster.points, self.roster.record.won, self.opponents_points, self.kills


class StandingsColumn(NamedTuple):
    """One figure of the standings, with a heading that is short enough for a narrow table."""

    heading: Message
    meaning: Message
    value: Callable[[PlayerStanding], int]


def standings(run: RunState) -> list[PlayerStanding]:
    opposition: Counter[str] = Counter()
    kills: Counter[str] = Counter()
    for result in run.all_results:
        for player, opponent in permutations(result.players, 2):
            opposition[player] += run.rosters[opponent].points
        for seat in result.seats:
            kills[seat.player] += sum(fate.kills for fate in seat.tanks.values())
    byes = meetings_before(run, run.round).byes
    lines = [
        PlayerStanding(0, roster, opposition[name], kills[name], byes[name]) for name, roster in run.rosters.items()
    ]
    lines.sort(key=lambda line: line.merit, reverse=True)
    merits = [line.merit for line in lines]
    return [line._replace(place=merits.index(line.merit) + 1) for line in lines]


def columns(run: RunState) -> list[StandingsColumn]:
    """Those after the place and the name."""
    found = [
        StandingsColumn(msg("Pts"), msg("Campaign points"), lambda line: line.roster.points),
        StandingsColumn(msg("P"), msg("Games played"), lambda line: line.roster.record.games),
        StandingsColumn(msg("W"), msg("Games won"), lambda line: line.roster.record.won),
        StandingsColumn(msg("D"), msg("Games drawn"), lambda line: line.roster.record.drawn),
        StandingsColumn(msg("L"), msg("Games lost"), lambda line: line.roster.record.lost),
        StandingsColumn(msg("Opp"), msg("Opponents' campaign points"), lambda line: line.opponents_points),
    ]
    if game_of(run.campaign).has_platoons:
        found.append(StandingsColumn(msg("Kills"), msg("Kills"), lambda line: line.kills))
    return found


def tie_breaks(run: RunState) -> Message:
    if game_of(run.campaign).has_platoons:
        return msg("Ties go to most wins, then to opponents' campaign points, then to kills. A bye scores nothing.")
    return msg("Ties go to most wins, then to opponents' campaign points. A bye scores nothing.")


def listed_name(run: RunState, roster: Roster) -> Text:
    if attendance(roster.player, run.round) == "left":
        return msg("{name} (dropped out)", name=roster.player.name)
    return roster.player.name


def faction_totals(run: RunState) -> Message:
    factions = run.campaign.factions
    return msg("{parts:,}", parts=[msg("{name} {value}", name=one.label, value=run.points[one.id]) for one in factions])


def standings_text(run: RunState) -> list[Text]:
    """A line for each player, since a chat's type is not of one width and would bend a table."""
    lines: list[Text] = [run.campaign.name or msg("Campaign"), whereabouts(run), faction_totals(run), ""]
    for line in standings(run):
        roster = line.roster
        breakers = [msg("opponents {n}", n=line.opponents_points)]
        if game_of(run.campaign).has_platoons:
            breakers.append(msg("{n} {n:kill|kills}", n=line.kills))
        lines.append(
            msg(
                "{place}. {name}, {side}: {n} {n:point|points} ({won} won, {drawn} drawn, {lost} lost; {more:,})",
                place=line.place,
                name=listed_name(run, roster),
                side=run.campaign.faction(roster.player.faction).label,
                n=roster.points,
                won=roster.record.won,
                drawn=roster.record.drawn,
                lost=roster.record.lost,
                more=breakers,
            )
        )
    return [*lines, "", tie_breaks(run)]
