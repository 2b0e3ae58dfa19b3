"""What can be bought and drawn: nations, tank types, cards and the critical deck."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeAlias, TypeVar

from pydantic import Field, model_validator

from hulldown_core.documents.effects import Effect, Slot
from hulldown_core.documents.model import Count, Figure, Id, Length, Model, Words, require_unique, with_item
from hulldown_core.documents.scenario import GameId

Section: TypeAlias = Literal["nations", "tanks", "cards", "criticals"]

ANY_NATION = "any"
CREW_ROLES: tuple[Slot, ...] = ("commander", "gunner", "driver", "loader", "radio", "crewman")
UPGRADE_SLOTS: tuple[Slot, ...] = ("ammo", "armour", "engine", "equipment", "doctrine")


class CatalogEntry(Model):
    """Anything in a catalog."""

    id: Id
    name: Words


class Nation(CatalogEntry):
    """Whose tanks and cards may be fielded together, and how they are marked."""

    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = "#6b7058"
    marker: Literal["star", "square", "roundel", "diamond", "triangle"] = "triangle"


class TankType(CatalogEntry):
    """A kind of tank, with its printed figures."""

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
    """A crew or upgrade card."""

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
    """A card of the critical deck."""

    copies: Annotated[Count, Field(le=100)]
    damage: Figure
    repairable: bool = False
    effects: tuple[Effect, ...] = ()
    text: Words | None = None  # as on a card


E = TypeVar("E", bound=CatalogEntry)


def _find(entries: Iterable[E], wanted: str) -> E | None:
    for entry in entries:
        if entry.id == wanted:
            return entry
    return None


class Catalog(Model):
    """Entries by kind, as a catalog file has them or another file carries them."""

    nations: tuple[Nation, ...] = ()
    tanks: tuple[TankType, ...] = ()
    cards: Annotated[tuple[Card, ...], Field(fail_fast=True)] = ()
    criticals: Annotated[tuple[Critical, ...], Field(fail_fast=True)] = ()

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        for entries in self.sections().values():
            require_unique(entry.id for entry in entries)
        return self

    def sections(self) -> dict[Section, tuple[CatalogEntry, ...]]:
        return {"nations": self.nations, "tanks": self.tanks, "cards": self.cards, "criticals": self.criticals}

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
            nations=with_item(self.nations, *own.nations),
            tanks=with_item(self.tanks, *own.tanks),
            cards=with_item(self.cards, *own.cards),
            criticals=own.criticals if "criticals" in own.model_fields_set else self.criticals,
        )


class CatalogFile(Catalog):
    """A catalog that is a file of its own."""

    format: Literal["hulldown-catalog"]
    version: Literal[1]
    name: Words = ""

    @property
    def game(self) -> GameId:
        return "skirmish"
