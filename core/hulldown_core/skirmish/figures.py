"""A built tank as a player reads it, the same in the builder and on its card."""

from typing import NamedTuple

from hulldown_core.skirmish.kit import Kit
from hulldown_core.text import Message, msg


class Figure(NamedTuple):
    """One of the four numbers on a tank's card."""

    name: Message
    value: Message
    working: Message | None  # how the cards made it so

    @property
    def words(self) -> Message:
        return msg("{name} {value}", name=self.name, value=self.value)


def figures(kit: Kit) -> list[Figure]:
    """Initiative, attack, defence and hull, with every change that always applies folded in."""
    moving, shooting = kit.initiative("movement"), kit.initiative("shooting")
    initiative = _figure(msg("Initiative"), kit.type.initiative, moving)
    if moving != shooting:
        initiative = Figure(initiative.name, msg("{a}/{b}", a=moving, b=shooting), msg("move/shoot"))
    return [
        initiative,
        _figure(msg("Attack"), kit.type.attack, kit.attack),
        _figure(msg("Defence"), kit.type.defence, kit.defence),
        _figure(msg("Hull"), kit.type.hull, kit.hull),
    ]


def _figure(name: Message, base: int, value: int) -> Figure:
    working = msg("({base}{n:+})", base=base, n=value - base) if value != base else None
    return Figure(name, msg("{n}", n=value), working)
