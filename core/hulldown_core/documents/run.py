"""A run of a campaign: who plays, and what they have entered. Everything else is derived from these."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hulldown_core.documents.model import Count, Id, Model, Positive, Words, require_unique
from hulldown_core.documents.platoon import Platoon


class Entrant(Model):
    """Someone who plays in the run."""

    id: Id
    name: Words
    faction: Id
    joins: Positive = 1  # the first round in which they may play
    platoon: Platoon | None = None  # the one that a skirmish player starts with


class Fate(Model):
    """What one game did to one tank."""

    lost: bool = False
    damage: Count = 0  # on top of any that it brought
    kills: Count = 0


class Seat(Model):
    """What one game did to one player."""

    player: Id
    tanks: dict[Id, Fate] = Field(default_factory=dict)
    score: Count = 0
    command_points: Count = 0  # left unspent


class GameResult(Model):
    """How the game at one table ended."""

    type: Literal["result"]
    round: Positive
    mission: Id
    outcome: Id
    seats: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=4)]


class Refit(Model):
    """A player's platoon from now on, and the damage repaired on each tank."""

    type: Literal["refit"]
    round: Positive
    player: Id
    platoon: Platoon
    repairs: dict[Id, Positive] = Field(default_factory=dict)


class EarlyClose(Model):
    """The round ends with the results that it has, though some tables were not played."""

    type: Literal["close"]
    round: Positive


Entry: TypeAlias = Annotated[GameResult | Refit | EarlyClose, Field(discriminator="type")]


class Run(Model):
    """The players, and what has been entered so far, in order."""

    players: Annotated[tuple[Entrant, ...], Field(min_length=1, max_length=64)]
    entries: Annotated[tuple[Entry, ...], Field(max_length=5000, fail_fast=True)] = ()

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        require_unique(player.id for player in self.players)
        return self

    @property
    def platoons(self) -> tuple[Platoon, ...]:
        first = (player.platoon for player in self.players if player.platoon)
        return (*first, *(entry.platoon for entry in self.entries if isinstance(entry, Refit)))
