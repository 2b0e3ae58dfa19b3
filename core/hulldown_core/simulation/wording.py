"""Simulated results in words."""

from typing import Final

from hulldown_core.documents import Scenario
from hulldown_core.match import EndedBy
from hulldown_core.text import Message, Text, msg

ENDINGS: Final[dict[str, Message]] = {
    EndedBy.ANNIHILATION: msg("Last tank standing"),
    EndedBy.OBJECTIVE: msg("Objective"),
    EndedBy.TURN_LIMIT: msg("Limit reached"),
    EndedBy.TIME_LIMIT: msg("Time is up"),
    EndedBy.WITHDRAWAL: msg("Withdrawal"),
    EndedBy.STALEMATE: msg("Stalemate"),
    "unfinished": msg("Unfinished"),
}


def team_names(scenario: Scenario) -> dict[int, Text]:
    """Each under its first side."""
    teams = scenario.teams
    labels = [side.label for side in scenario.sides]
    return {
        team: msg("{parts}", parts=[name for name, own in zip(labels, teams, strict=True) if own == team])
        for team in teams
    }


def result_names(scenario: Scenario) -> dict[int | str, Text]:
    """Every way that a game of it can be counted."""
    teams = team_names(scenario)
    names: dict[int | str, Text] = {team: msg("Victory: {side}", side=name) for team, name in teams.items()}
    names |= {"draw": msg("A draw")} if len(teams) > 1 else {"lost": msg("Failed")}
    return names | {"unfinished": msg("Unfinished")}
