"""What the mission sheets of both games share: a custom mission's conditions in words, and the tracks."""

from collections.abc import Mapping
from typing import NamedTuple

from hulldown_core.documents.conditions import Destroy, Goal, Hit, Hold, Reach, Survive
from hulldown_core.text import Message, Text, msg


def deed_words(condition: Hold | Hit | Reach | Destroy | Survive, names: Mapping[str, Text], turn: Message) -> Message:
    """`names` gives the label of any id that has one, and `turn` is the game's word for a turn."""

    def name(of: str) -> Text:
        return names.get(of, of)

    if isinstance(condition, Hold):
        return msg("holding objective {name}", name=name(condition.objective))
    if isinstance(condition, Hit):
        objects = [name(piece) for piece in condition.objects]
        if condition.count:
            return msg("hitting {n} of {objects}", n=condition.count, objects=objects)
        return msg("hitting {objects}", objects=objects)
    if isinstance(condition, Destroy):
        return msg("destroying {tank}", tank=name(condition.tank))
    if isinstance(condition, Reach):
        who = name(condition.tank) if condition.tank else msg("{n} {n:tank|tanks}", n=condition.tanks)
        if condition.type == "leave":
            return msg("leaving by {zone} with {who}", zone=name(condition.zone), who=who)
        return msg("reaching {zone} with {who}", zone=name(condition.zone), who=who)
    if condition.tank:
        return msg("keeping {tank} alive through {turn} {n}", tank=name(condition.tank), turn=turn, n=condition.turns)
    return msg("surviving through {turn} {n}", turn=turn, n=condition.turns)


def term_words(side: Text, condition: Goal, deed: Message) -> Message:
    if not condition.points:
        return msg("{side}: win by {deed}.", side=side, deed=deed)
    if isinstance(condition, Hold):
        return msg(
            "{side}: {n} victory {n:point|points} each turn for {deed}.", side=side, n=condition.points, deed=deed
        )
    return msg("{side}: {n} victory {n:point|points}, once, for {deed}.", side=side, n=condition.points, deed=deed)


class Track(NamedTuple):
    """Something that players keep count of on a mission sheet."""

    name: Text
    boxes: int  # with none, a number is written in
    limited: bool = False  # the last box ends the game
    side: int | None = None
