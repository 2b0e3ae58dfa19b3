"""How to set up a scenario, in words that come from its own fields."""

from hulldown_core.flick.moves import ROD
from hulldown_core.flick.position import Position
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
