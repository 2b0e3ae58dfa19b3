"""How to set up a scenario, in words that come from its own fields."""

from hulldown_core.documents import FlickScenario
from hulldown_core.flick.game import position_of
from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.missions import most_rounds
from hulldown_core.flick.modes import mode_of
from hulldown_core.match.briefing import Track
from hulldown_core.text import Message, msg


def weight(mass: float | None) -> Message:
    return msg("fixed") if mass is None else msg("{n} g", n=mass)


def needs(scenario: FlickScenario) -> list[Message]:
    position = position_of(scenario)
    table = scenario.table
    lines = [
        msg(
            "A smooth surface of {width:length} × {depth:length}, and 5 to 20 minutes.",
            width=table.width,
            depth=table.depth,
        ),
        msg(
            "{n} tank {n:tile|tiles}, best printed on card, each with a wooden token {size:length} across.",
            n=len(position.tanks),
            size=position.physics.token_diameter,
        ),
        msg("A {rod:length} rod, two dice, and household things for scenery.", rod=ROD),
    ]
    if position.flags:
        lines.append(msg("A token for each flag."))
    return lines


def tracks(scenario: FlickScenario) -> list[Track]:
    mode = mode_of(scenario)
    rounds = most_rounds(scenario)
    target = scenario.mission.target
    found = [Track(msg("Round"), rounds or 20, bool(rounds))]
    for index, side in enumerate(scenario.sides):
        if mode.objects_score:
            found.append(Track(msg("{side}: objects hit", side=side.label), len(mode.objects(scenario)), side=index))
        if any(condition.points for condition in side.conditions):
            found.append(Track(msg("{side}: victory points", side=side.label), target or 10, bool(target), index))
        if mode.has_casualties or side.command_points:
            found.append(Track(msg("{side}: command points", side=side.label), 0, side=index))
    return found


def set_up(scenario: FlickScenario) -> list[Message]:
    position = position_of(scenario)
    lines: list[Message] = []
    for index, side in enumerate(scenario.sides):
        tanks = [tank for tank in position.tanks if tank.side == index]
        waiting = sum(tank.status == "waiting" for tank in tanks)
        parts: list[Message] = []
        if waiting < len(tanks):
            parts.append(msg("{n} {n:tank|tanks} as on the map", n=len(tanks) - waiting))
        if waiting:
            parts.append(msg("{n} {n:tank|tanks} to deploy in its area", n=waiting))
        if side.command_points:
            parts.append(msg("{n} command {n:point|points}", n=side.command_points))
        if allies := [position.side_label(ally) for ally in position.team(index) if ally != index]:
            parts.append(msg("in a team with {allies}", allies=allies))
        lines.append(msg("{side}: {parts:,}.", side=side.label, parts=parts))
    if len(position.teams) > 1:
        lines.append(msg("A die picks who starts, and play goes clockwise; teams alternate."))
    return lines
