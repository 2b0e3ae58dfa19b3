"""How to set up a scenario, in words that come from its own fields."""

from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.missions import action_limit_of, has_casualties, objects_of
from hulldown_core.flick.position import Position
from hulldown_core.match.briefing import Track
from hulldown_core.text import Message, msg


def weight(mass: float | None) -> Message:
    return msg("fixed") if mass is None else msg("{n} g", n=mass)


def needs(position: Position) -> list[Message]:
    table = position.scenario.table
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


def tracks(position: Position) -> list[Track]:
    scenario, mission = position.scenario, position.scenario.mission
    actions = action_limit_of(scenario)
    rounds = min(filter(None, (mission.round_limit, actions)), default=None)  # a round is one action each
    found = [Track(msg("Round"), rounds or 20, bool(rounds))]
    for index, side in enumerate(scenario.sides):
        if mission.type == "shooting-gallery":
            found.append(Track(msg("{side}: objects hit", side=side.label), len(objects_of(scenario)), side=index))
        if any(condition.points for condition in side.conditions):
            name = msg("{side}: victory points", side=side.label)
            found.append(Track(name, mission.target or 10, bool(mission.target), index))
        if has_casualties(mission.type) or side.command_points:
            found.append(Track(msg("{side}: command points", side=side.label), 0, side=index))
    return found


def set_up(position: Position) -> list[Message]:
    lines: list[Message] = []
    for index, side in enumerate(position.scenario.sides):
        tanks = [tank for tank in position.tanks if tank.side == index]
        waiting = sum(tank.status == "waiting" for tank in tanks)
        parts = [msg("{n} {n:tank|tanks} as on the map", n=len(tanks) - waiting)] if waiting < len(tanks) else []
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
