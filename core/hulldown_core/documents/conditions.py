"""The parts that custom missions are built from, in either game."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal

from pydantic import Field

from hulldown_core.documents.model import Id, Model, Positive
from hulldown_core.text import UserError, msg


class Goal(Model):
    """What every condition shares: it scores its points, or without any it wins the game."""

    points: Positive | None = None


class Hold(Goal):
    """The side holds an objective. With points, it scores them every turn."""

    type: Literal["hold"]
    objective: Id


class Hit(Goal):
    """So many of these pieces of scenery; by default, all of them."""

    type: Literal["hit"]
    objects: Annotated[tuple[Id, ...], Field(min_length=1)]
    count: Positive | None = None


class Reach(Goal):
    """Enough tanks, or one named tank, get to a zone. With `leave`, they are then taken off the table."""

    type: Literal["reach", "leave"]
    zone: Id
    tank: Id | None = None
    tanks: Positive = 1

    @property
    def tanks_needed(self) -> int:
        return 1 if self.tank else self.tanks


class Destroy(Goal):
    """One named tank is destroyed."""

    type: Literal["destroy"]
    tank: Id


class Survive(Goal):
    """The side, or with `protect` one named tank, is still there after so many turns (in the flick game, rounds)."""

    type: Literal["survive", "protect"]
    turns: Positive
    tank: Id | None = None


def require_named(
    conditions: Iterable[Hold | Hit | Reach | Destroy | Survive],
    tanks: Collection[str],
    zones: Collection[str],
    objects: Collection[str],
) -> None:
    """Raises UserError if a condition names something that the scenario lacks."""
    for condition in conditions:
        match condition:
            case Hold():
                require_known([condition.objective], objects)
                continue
            case Hit():
                require_known(condition.objects, objects)
                continue
            case Reach():
                require_known([condition.zone], zones)
        if condition.tank:
            require_known([condition.tank], tanks)
        elif condition.type == "protect":
            raise UserError(msg("a condition to protect a tank must name it"))


def require_known(named: Iterable[str], known: Collection[str]) -> None:
    for name in named:
        if name not in known:
            raise UserError(msg("the mission names “{id}”, which the scenario does not have", id=name))
