"""A platoon: tanks and cards picked from a catalog by id."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.labels import is_tank_code, label_for_id, numbered_tank
from hulldown_core.documents.model import VERSION, Count, DataUrl, Id, Model, Number, Words, require_unique, with_item
from hulldown_core.documents.restrictions import Restrictions, combined
from hulldown_core.documents.scenario import GameId
from hulldown_core.text import Name, msg

DEFAULT_LIMIT = 50
MOST_ZOOM = 4


class Crop(Model):
    """The part of a picture that shows on a card."""

    x: Annotated[Number, Field(ge=0, le=1)] = 0.5  # its centre, in fractions of the picture from the top left
    y: Annotated[Number, Field(ge=0, le=1)] = 0.5
    zoom: Annotated[Number, Field(gt=0, le=MOST_ZOOM)] = 1  # at 1, the picture just fills the frame


class TankEntry(Model):
    """One tank of a platoon: its type and its cards."""

    id: Id
    type: Id
    name: Words | None = None  # its call sign
    notes: Words | None = None
    picture: DataUrl | None = None  # a data URL, shown in place of the silhouette
    crop: Crop | None = None  # with none, the picture is shown whole
    cards: Annotated[tuple[Id, ...], Field(max_length=100)] = ()

    @property
    def goes_by_number(self) -> bool:
        """With no name of its own, it is known by its place in the platoon."""
        return not self.name and is_tank_code(self.id)

    @property
    def label(self) -> Name:
        """For a tank that is in no platoon. Otherwise ask its platoon."""
        return self.name or label_for_id(self.id, msg("Tank"))

    def label_at(self, number: int) -> Name:
        return numbered_tank(number) if self.goes_by_number else self.label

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
    restrictions: Restrictions | None = None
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
        return {tank.id: tank.label_at(number) for number, tank in enumerate(self.tanks, 1)}

    def restricted_by(self, more: Restrictions | None) -> Self:
        """With these restrictions as well as its own."""
        return self.changed(restrictions=combined(self.restrictions, more)) if more else self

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
