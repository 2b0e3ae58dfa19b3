"""Simulated results in words."""

from typing import Final

from hulldown_core.documents import FlickScenario, Scenario
from hulldown_core.flick.missions import teams_of
from hulldown_core.text import Text, msg

ENDINGS: Final = {
    "annihilation": msg("Last tank standing"),
    "objective": msg("Objective"),
    "turn-limit": msg("Limit reached"),
    "time-limit": msg("Time is up"),
    "withdrawal": msg("Withdrawal"),
    "stalemate": msg("Stalemate"),
    "unfinished": msg("Unfinished"),
}


def team_names(scenario: Scenario) -> dict[int, Text]:
    """Each under its first side."""
    teams = teams_of(scenario) if isinstance(scenario, FlickScenario) else (0, 1)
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
