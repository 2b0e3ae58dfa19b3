"""A platoon: tanks and cards picked from a catalog by id."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.limits import MAX_PICTURE
from hulldown_core.documents.model import VERSION, Count, Id, Model, Words, require_unique, with_item
from hulldown_core.documents.scenario import GameId
from hulldown_core.text import Name

DEFAULT_LIMIT = 50


class TankEntry(Model):
    """One tank of a platoon: its type and its cards."""

    id: Id
    type: Id
    name: Words | None = None  # its call sign
    notes: Words | None = None
    picture: Annotated[str, Field(max_length=MAX_PICTURE)] | None = None  # a data URL, shown in place of the silhouette
    cards: Annotated[tuple[Id, ...], Field(max_length=100)] = ()

    @property
    def label(self) -> Name:
        return self.name or label_for_id(self.id)

    def points(self, catalog: Catalog) -> int:
        """An unknown id costs nothing; an illegal card costs the same as a legal one."""
        tank = catalog.tank(self.type)
        return (tank.points if tank else 0) + sum(card.points for card in catalog.known_cards(self.cards))


class Platoon(Model):
    """One player's tanks, of one nation and within a limit of points."""

    name: Words = ""
    player: Words | None = None
    nation: Id
    limit: Count = DEFAULT_LIMIT
    tanks: Annotated[tuple[TankEntry, ...], Field(max_length=2000)] = ()

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        require_unique(tank.id for tank in self.tanks)
        return self

    def points(self, catalog: Catalog) -> int:
        return sum(tank.points(catalog) for tank in self.tanks)

    def heroes(self, catalog: Catalog) -> set[str]:
        """The ids of the hero cards that its tanks carry."""
        carried = {card for tank in self.tanks for card in tank.cards}
        return {card.id for card in catalog.cards if card.hero and card.id in carried}

    def tank_labels(self) -> dict[str, Name]:
        return {tank.id: tank.label for tank in self.tanks}

    def with_tank(self, entry: TankEntry) -> Self:
        """With this entry in place of the one that has its id, or added at the end."""
        return self.changed(tanks=with_item(self.tanks, entry))

    def with_tank_at(self, entry: TankEntry, place: int) -> Self:
        others = [tank for tank in self.tanks if tank.id != entry.id]
        return self.changed(tanks=(*others[:place], entry, *others[place:]))

    def without_tank(self, tank_id: str) -> Self:
        return self.changed(tanks=tuple(tank for tank in self.tanks if tank.id != tank_id))


class PlatoonFile(Platoon):
    """A platoon that is a file of its own."""

    format: Literal["hulldown-platoon"]
    version: Literal[1]
    catalog: Catalog | None = None

    @classmethod
    def of(cls, platoon: Platoon, catalog: Catalog | None = None) -> Self:
        header = {"format": "hulldown-platoon", "version": VERSION}
        return cls.model_validate(platoon.given() | header).changed(catalog=catalog)

    @property
    def game(self) -> GameId:
        return "skirmish"

    @property
    def platoons(self) -> tuple[Platoon, ...]:
        return (self,)

    def bare(self) -> Platoon:
        """The platoon alone, as a scenario holds it."""
        header = {"format", "version", "catalog"}
        return Platoon.model_validate({name: value for name, value in self if name not in header})
