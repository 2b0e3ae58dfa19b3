"""Capture the Flag: hit the enemy's flag, and carry it home. `flags` has the rules for carrying."""

from typing import Final

from hulldown_core.documents import FlickScenario
from hulldown_core.documents.flick import FlickSide
from hulldown_core.documents.scenario import Spot
from hulldown_core.flick.deployment import area_of
from hulldown_core.flick.mode import Mode
from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import Shape, along
from hulldown_core.text import Message, msg


def _lacks(scenario: FlickScenario) -> Message | None:
    teams = scenario.teams
    with_flag = {team for team, side in zip(teams, scenario.sides, strict=True) if side.flag}
    with_territory = {team for team, side in zip(teams, scenario.sides, strict=True) if side.territory}
    if len(set(teams)) == len(with_flag) == len(with_territory) == 2:
        return None
    return msg("Capture the Flag needs two teams, each with a territory and a flag.")


def _with_bases(scenario: FlickScenario) -> FlickScenario:
    """Half of the players against the rest. Their areas are the territories, and opposite seats have the flags."""
    middle = (scenario.table.width / 2, scenario.table.depth / 2)
    half = (len(scenario.sides) + 1) // 2
    sides: list[FlickSide] = []
    for index, side in enumerate(scenario.sides):
        area = area_of(scenario, index)
        x, y = along(Shape(area).centre, middle, 0.3)
        flag = Spot(x=round(x), y=round(y)) if index % half == 0 else None
        sides.append(side.changed(team="ab"[index // half], territory=area, flag=flag))
    return scenario.changed(sides=sides)


def _goals(scenario: FlickScenario) -> list[Message]:
    return [msg("Hit the enemy flag, and carry it home.")]


def _terms(scenario: FlickScenario) -> list[Message]:
    return [
        msg("Hit the enemy flag from outside your territory to pick it up. A carrier only shoots to pass."),
        msg("Win by ending a move in your territory with the enemy flag, or by felling every enemy tank."),
    ]


def _home_for_a_carrier(position: Position, tank: Tank) -> list[Shape]:
    return position.territories(tank.side) if position.carried_by(tank) else []


CAPTURE_THE_FLAG: Final = Mode(
    name=msg("Capture the Flag"),
    terms=_terms,
    goals=_goals,
    summary=msg(
        "Hit the enemy flag from outside your territory, and carry it home. A carrier only shoots to pass, at a"
        " teammate's turret. Whoever fells a carrier takes its flag."
    ),
    has_flags=True,
    lacks=_lacks,
    completed=_with_bases,
    destinations=_home_for_a_carrier,
)
