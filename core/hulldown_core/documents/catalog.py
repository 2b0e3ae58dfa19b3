"""What can be bought and drawn: nations, tank types, cards and the critical deck."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from hulldown_core.documents.effects import Effect, Slot
from hulldown_core.documents.model import Count, Figure, Id, Length, Model, Words, require_unique
from hulldown_core.documents.scenario import GameId

ANY_NATION = "any"
CREW_ROLES: tuple[Slot, ...] = ("commander", "gunner", "driver", "loader", "radio", "crewman")
UPGRADE_SLOTS: tuple[Slot, ...] = ("ammo", "armour", "engine", "equipment", "doctrine")


class CatalogEntry(Model):
    id: Id
    name: Words


class Nation(CatalogEntry):
    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = "#6b7058"
    marker: Literal["star", "square", "roundel", "diamond", "triangle"] = "triangle"


class TankType(CatalogEntry):
    nation: Id
    points: Count
    initiative: Figure
    attack: Figure
    defence: Figure
    hull: Annotated[Figure, Field(ge=1)]
    crew_slots: Figure
    keywords: tuple[Id, ...] = ()
    length: Length = 60
    width: Length = 30
    turret: Literal["cast", "welded", "open"] = "cast"


class Card(CatalogEntry):
    nation: Id = ANY_NATION
    slot: Slot
    points: Count
    hero: bool = False
    only_on: tuple[Id, ...] = ()
    effects: tuple[Effect, ...] = ()
    text: Words | None = None  # an ability that the vocabulary cannot say: printed, never played

    @property
    def is_crew(self) -> bool:
        return self.slot in CREW_ROLES

    @property
    def simulated(self) -> bool:
        return not self.text

    def goes_on(self, tank: TankType) -> bool:
        names = {tank.id, *(f"keyword:{keyword}" for keyword in tank.keywords)}
        return not self.only_on or not names.isdisjoint(self.only_on)


class Critical(CatalogEntry):
    copies: Annotated[Count, Field(le=100)]
    damage: Figure
    repairable: bool = False
    effects: tuple[Effect, ...] = ()
    text: Words | None = None  # as on a card


E = TypeVar("E", bound=CatalogEntry)


def _find(entries: Iterable[E], wanted: str) -> E | None:
    return next((entry for entry in entries if entry.id == wanted), None)


def _overlaid(own: tuple[E, ...], base: tuple[E, ...]) -> tuple[E, ...]:
    return tuple({entry.id: entry for entry in (*base, *own)}.values())


class Catalog(Model):
    nations: tuple[Nation, ...] = ()
    tanks: tuple[TankType, ...] = ()
    cards: Annotated[tuple[Card, ...], Field(fail_fast=True)] = ()
    criticals: Annotated[tuple[Critical, ...], Field(fail_fast=True)] = ()

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        for entries in (self.nations, self.tanks, self.cards, self.criticals):
            require_unique(entry.id for entry in entries)
        return self

    def nation(self, wanted: str) -> Nation:
        """A nation that is not listed still has a name and a colour: its id, and the default."""
        return _find(self.nations, wanted) or Nation(id=wanted, name=wanted)

    def tank(self, wanted: str) -> TankType | None:
        return _find(self.tanks, wanted)

    def card(self, wanted: str) -> Card | None:
        return _find(self.cards, wanted)

    def critical(self, wanted: str) -> Critical | None:
        return _find(self.criticals, wanted)

    def known_cards(self, ids: Iterable[str]) -> tuple[Card, ...]:
        return tuple(card for card in map(self.card, ids) if card)

    def under(self, own: "Catalog | None") -> "Catalog":
        """This catalog as a file sees it: the file's own entries win, and its critical deck wins whole."""
        if own is None:
            return self
        return Catalog(
            nations=_overlaid(own.nations, self.nations),
            tanks=_overlaid(own.tanks, self.tanks),
            cards=_overlaid(own.cards, self.cards),
            criticals=own.criticals if "criticals" in own.model_fields_set else self.criticals,
        )


class CatalogFile(Catalog):
    format: Literal["hulldown-catalog"]
    version: Literal[1]
    name: Words = ""

    @property
    def game(self) -> GameId:
        return "skirmish"
