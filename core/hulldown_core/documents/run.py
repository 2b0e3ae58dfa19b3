"""A run of a campaign: who plays, and what they have entered. Everything else is derived from these."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hulldown_core.documents.carry_over import CarryOver
from hulldown_core.documents.flick import FlickRules, Physics
from hulldown_core.documents.model import Count, Id, Model, Positive, Words, require_unique
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.documents.skirmish import HouseRules


class Entrant(Model):
    """Someone who plays in the run."""

    id: Id
    name: Words
    faction: Id
    joins: Positive = 1  # the first round in which they may play
    platoon: Platoon | None = None  # the one that a skirmish player starts with
    absent: Annotated[tuple[Positive, ...], Field(max_length=5000)] = ()  # the rounds that they miss
    leaves: Positive | None = None  # the first round after they dropped out

    def has_left(self, number: int) -> bool:
        return self.leaves is not None and self.leaves <= number

    def attends(self, number: int) -> bool:
        return self.joins <= number and number not in self.absent and not self.has_left(number)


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

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.player for seat in self.seats)


class Refit(Model):
    """A player's platoon from now on, and the damage repaired on each tank."""

    type: Literal["refit"]
    round: Positive
    player: Id
    platoon: Platoon
    repairs: dict[Id, Positive] = Field(default_factory=dict)
    at_home: tuple[Id, ...] = ()  # tanks that sit this round out


class EarlyClose(Model):
    """The round ends with the results that it has, though some tables were not played."""

    type: Literal["close"]
    round: Positive


Entry: TypeAlias = Annotated[GameResult | Refit | EarlyClose, Field(discriminator="type")]


class RoundRules(Model):
    """The rules under which a round was played, kept so that the next can announce what has changed."""

    house_rules: HouseRules | None = None
    flick_rules: FlickRules | None = None
    physics: Physics | None = None
    carry_over: CarryOver = Field(default_factory=CarryOver)
    restrictions: Restrictions | None = None


class RoundPlan(Model):
    """Who was to play whom in one round."""

    round: Positive
    tables: Annotated[tuple[Annotated[tuple[Id, ...], Field(max_length=4)], ...], Field(max_length=64)]
    by_hand: bool = False  # the organiser chose them
    rules: RoundRules | None = None


class Run(Model):
    """The players, and what has been entered so far, in order."""

    players: Annotated[tuple[Entrant, ...], Field(min_length=1, max_length=64)]
    entries: Annotated[tuple[Entry, ...], Field(max_length=5000, fail_fast=True)] = ()
    rounds: Annotated[tuple[RoundPlan, ...], Field(max_length=5001, fail_fast=True)] = ()
    messages: Annotated[tuple[Id, ...], Field(max_length=20_000)] = ()  # a digest of each one taken in from a player

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        require_unique(player.id for player in self.players)
        return self

    def plan(self, number: int) -> RoundPlan | None:
        return next((plan for plan in self.rounds if plan.round == number), None)

    @property
    def platoons(self) -> tuple[Platoon, ...]:
        first = (player.platoon for player in self.players if player.platoon)
        return (*first, *(entry.platoon for entry in self.entries if isinstance(entry, Refit)))
