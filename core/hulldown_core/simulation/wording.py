"""Simulated results in words."""

from typing import Final

from hulldown_core.documents import Scenario
from hulldown_core.match import EndedBy
from hulldown_core.simulation.games import DRAWN, LOST, UNFINISHED, Result
from hulldown_core.text import Message, Text, msg

ENDINGS: Final[dict[str, Message]] = {
    EndedBy.ANNIHILATION: msg("Last tank standing"),
    EndedBy.OBJECTIVE: msg("Objective"),
    EndedBy.TURN_LIMIT: msg("Limit reached"),
    EndedBy.TIME_LIMIT: msg("Time is up"),
    EndedBy.WITHDRAWAL: msg("Withdrawal"),
    EndedBy.STALEMATE: msg("Stalemate"),
    UNFINISHED: msg("Unfinished"),
}


def team_names(scenario: Scenario) -> dict[int, Text]:
    """Each under its first side."""
    members: dict[int, list[Text]] = {}
    for number, team in enumerate(scenario.teams):
        members.setdefault(team, []).append(scenario.sides[number].label)
    return {team: msg("{parts}", parts=labels) for team, labels in members.items()}


def result_names(scenario: Scenario) -> dict[Result, Text]:
    """Every way that a game of it can be counted."""
    teams = team_names(scenario)
    names: dict[Result, Text] = {team: msg("Victory: {side}", side=name) for team, name in teams.items()}
    if len(teams) > 1:
        names[DRAWN] = msg("A draw")
    else:
        names[LOST] = msg("Failed")
    names[UNFINISHED] = msg("Unfinished")
    return names


def percent_words(name: Text, part: float, whole: float = 1) -> Message:
    return msg("{name} {n:.0f}%", name=name, n=100 * part / whole)
