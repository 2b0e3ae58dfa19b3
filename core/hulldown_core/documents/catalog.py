"""What can be bought and drawn: nations, tank types, cards and the critical deck."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Final, Literal, Self, TypeAlias, TypeVar

from pydantic import Field, GetPydanticSchema, PrivateAttr, model_validator
from pydantic_core import core_schema

from hulldown_core.art.own_looks import OWN_LOOKS, OwnLookId
from hulldown_core.documents.effects import Effect, Slot
from hulldown_core.documents.gallery import Gallery
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.model import (
    MAX_COUNT,
    Count,
    Figure,
    Id,
    Length,
    Model,
    Outline,
    PaintName,
    Whole,
    Words,
    Year,
    require_unique,
)
from hulldown_core.documents.scenario import GameId
from hulldown_core.terrain import TERRAIN_KINDS, TerrainKind, unknown_kind
from hulldown_core.text import UserError, msg

Section: TypeAlias = Literal["nations", "tanks", "cards", "criticals", "terrain"]
_ANY_BUNDLED_KIND: Final = GetPydanticSchema(lambda *_: core_schema.literal_schema(list(TERRAIN_KINDS)))
BundledKindId: TypeAlias = Annotated[str, _ANY_BUNDLED_KIND]

ANY_NATION = "any"
CREW_ROLES: tuple[Slot, ...] = ("commander", "gunner", "driver", "loader", "radio", "crewman", "pilot")
UPGRADE_SLOTS: tuple[Slot, ...] = ("ammo", "armour", "engine", "equipment", "doctrine")


MAX_ALIASES: Final = 100
# What files from version 0.1 carry for the four bundled nations, which cannot be told apart in grey.
_FADED_LOOKS = {("#59636e", "square"), ("#5f6b3a", "star"), ("#8a6d3b", "roundel"), ("#8c3b32", "diamond")}


class CatalogEntry(Model):
    """Anything in a catalog."""

    # Fields that only describe it. A copy that lacks one takes it from the entry of its id in the catalog beneath.
    DESCRIPTIVE: ClassVar[frozenset[str]] = frozenset()

    id: Id
    name: Words

    def described_by(self, other: Self | None) -> Self:
        """With the descriptive fields that the other entry gives and this one does not."""
        if other is None:
            return self
        lacking = (self.DESCRIPTIVE & other.model_fields_set) - self.model_fields_set
        if not lacking:
            return self
        return self.model_copy(update={name: getattr(other, name) for name in lacking})


class Nation(CatalogEntry):
    """Whose tanks and cards may be fielded together, and how they are marked."""

    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = "#6b7058"
    marker: Literal["star", "square", "roundel", "diamond", "triangle", "cross", "hammer"] = "triangle"

    def described_by(self, other: Self | None) -> Self:
        """A copy that has a bundled nation's faded look was never given it by choice, so it takes the catalog's."""
        if other is None or (self.colour, self.marker) not in _FADED_LOOKS:
            return self
        return self.model_copy(update={"colour": other.colour, "marker": other.marker})


class TankType(CatalogEntry):
    """A kind of tank, with its printed figures."""

    DESCRIPTIVE = frozenset({"year", "aliases", "looks_like", "paint"})

    nation: Id
    points: Count
    initiative: Figure
    attack: Figure
    defence: Figure
    hull: Annotated[Figure, Field(ge=1)]
    crew_slots: Figure
    keywords: tuple[Id, ...] = ()
    keyword_texts: dict[Id, Words] | None = None  # the rules of those that are printed, never played
    length: Length = 60
    width: Length = 30
    turret: Literal["cast", "welded", "open"] = "cast"
    looks_like: Id | None = None  # a tank that has a profile
    paint: PaintName | None = None
    year: Year | None = None  # in which it entered service
    aliases: Annotated[tuple[str, ...], Field(max_length=MAX_ALIASES)] = ()  # other names that people write for it
    flavour: Words | None = None  # as on a card
    from_game: Id | None = None  # the title of a sister game, whose points do not compare with this one's

    def described_by(self, other: Self | None) -> Self:
        """It also answers to any names that the other has gained since this copy was made."""
        described = super().described_by(other)
        if other is None or set(other.aliases) <= set(described.aliases):
            return described
        aliases = tuple(dict.fromkeys(described.aliases + other.aliases))
        return described.model_copy(update={"aliases": aliases[:MAX_ALIASES]})


class Card(CatalogEntry):
    """A crew or upgrade card."""

    DESCRIPTIVE = frozenset({"looks_like"})

    nation: Id = ANY_NATION
    slot: Slot
    points: Annotated[Whole, Field(ge=-MAX_COUNT, le=MAX_COUNT)]  # a handicap may give points back
    hero: bool = False
    looks_like: Id | None = None  # a card that has a picture
    only_on: tuple[Id, ...] = ()
    effects: tuple[Effect, ...] = ()
    text: Words | None = None  # an ability that the vocabulary cannot say: printed, never played
    flavour: Words | None = None  # printed, and no rule
    from_game: Id | None = None  # as for a tank
    slot_name: Id | None = None  # of a sister game's own slot, which is filled apart from `slot`
    slot_size: Annotated[Figure, Field(ge=1)] | None = None  # how many different cards that game fits there

    @property
    def is_crew(self) -> bool:
        return self.slot in CREW_ROLES

    @property
    def simulated(self) -> bool:
        return not self.text

    def shares_slot_with(self, other: "Card") -> bool:
        return (self.slot, self.slot_name) == (other.slot, other.slot_name)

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
    flavour: Words | None = None


class OwnTerrain(CatalogEntry):
    """A club's own piece or kind of terrain (1.6). What it leaves out is as in the kind that it is like."""

    DESCRIPTIVE = frozenset({"owned", "look"})

    like: BundledKindId
    blocks_sight: bool | None = None
    gives_cover: bool | None = None
    passable: bool | None = None
    outline: Outline | None = None
    look: OwnLookId | None = None
    owned: Count = 1  # how many such pieces the club has

    @property
    def kind(self) -> TerrainKind:
        like = TERRAIN_KINDS[self.like]
        if self.look:
            look = OWN_LOOKS[self.look]
            like = like._replace(look=look.draw, layer=look.layer, merges=False)
        return like._replace(
            id=self.id,
            name=self.name,
            outline=self.outline or like.outline,
            blocks_sight=like.blocks_sight if self.blocks_sight is None else self.blocks_sight,
            gives_cover=like.gives_cover if self.gives_cover is None else self.gives_cover,
            passable=like.passable if self.passable is None else self.passable,
            line=like.line._replace(name=self.name) if like.line else None,
        )

    @model_validator(mode="after")
    def _has_an_id_of_its_own(self) -> Self:
        if self.id in TERRAIN_KINDS:
            raise UserError(msg("“{id}” is a kind of terrain already; give yours another id", id=self.id))
        return self


E = TypeVar("E", bound=CatalogEntry)


def _find(entries: Iterable[E], wanted: str) -> E | None:
    for entry in entries:
        if entry.id == wanted:
            return entry
    return None


def _overlaid(beneath: tuple[E, ...], own: tuple[E, ...]) -> tuple[E, ...]:
    by_id = {entry.id: entry for entry in beneath}
    for entry in own:
        by_id[entry.id] = entry.described_by(by_id.get(entry.id))
    return tuple(by_id.values())


class Catalog(Model):
    """Entries by kind, as a catalog file has them or another file carries them."""

    nations: tuple[Nation, ...] = ()
    tanks: tuple[TankType, ...] = ()
    cards: Annotated[tuple[Card, ...], Field(fail_fast=True)] = ()
    criticals: Annotated[tuple[Critical, ...], Field(fail_fast=True)] = ()
    terrain: Annotated[tuple[OwnTerrain, ...], Field(fail_fast=True)] = ()
    _gallery: Gallery = PrivateAttr(Gallery())  # beside the entries, and never in a file

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        for entries in self.sections().values():
            require_unique(entry.id for entry in entries)
        return self

    @property
    def gallery(self) -> Gallery:
        return self._gallery

    def illustrated(self, gallery: Gallery) -> Self:
        copy = self.model_copy()
        copy._gallery = gallery
        return copy

    def sections(self) -> dict[Section, tuple[CatalogEntry, ...]]:
        return {
            "nations": self.nations,
            "tanks": self.tanks,
            "cards": self.cards,
            "criticals": self.criticals,
            "terrain": self.terrain,
        }

    def nation(self, wanted: str) -> Nation:
        """A nation that is not listed still has a name and a colour: its id, and the default."""
        return _find(self.nations, wanted) or Nation(id=wanted, name=label_for_id(wanted))

    def tank(self, wanted: str) -> TankType | None:
        return _find(self.tanks, wanted)

    def card(self, wanted: str) -> Card | None:
        return _find(self.cards, wanted)

    def critical(self, wanted: str) -> Critical | None:
        return _find(self.criticals, wanted)

    def terrain_kinds(self) -> dict[str, TerrainKind]:
        """By id: those of the rules, and then its own."""
        return TERRAIN_KINDS | {entry.id: entry.kind for entry in self.terrain}

    def terrain_kind(self, wanted: str) -> TerrainKind:
        """One that is not listed has no effect, and a file that has one is refused."""
        if own := _find(self.terrain, wanted):
            return own.kind
        return TERRAIN_KINDS.get(wanted) or unknown_kind(wanted)

    def known_cards(self, ids: Iterable[str]) -> tuple[Card, ...]:
        return tuple(card for card in map(self.card, ids) if card)

    def under(self, own: "Catalog | None") -> "Catalog":
        """This catalog as a file sees it: the file's own entries win, and its critical deck wins whole."""
        if own is None:
            return self
        return Catalog(
            nations=_overlaid(self.nations, own.nations),
            tanks=_overlaid(self.tanks, own.tanks),
            cards=_overlaid(self.cards, own.cards),
            criticals=own.criticals if "criticals" in own.model_fields_set else self.criticals,
            terrain=_overlaid(self.terrain, own.terrain),
        ).illustrated(self.gallery)


class Hidden(Model):
    """The ids of the entries that the builder does not offer. A list that has one keeps it."""

    tanks: tuple[Id, ...] = ()
    cards: tuple[Id, ...] = ()

    def has(self, entry: CatalogEntry) -> bool:
        if isinstance(entry, TankType):
            return entry.id in self.tanks
        return isinstance(entry, Card) and entry.id in self.cards


class CatalogFile(Catalog):
    """A catalog that is a file of its own."""

    format: Literal["hulldown-catalog"]
    version: Literal[1]
    name: Words = ""
    hidden: Hidden = Field(default_factory=Hidden)

    def hiding(self, entry: TankType | Card, hide: bool = True) -> Self:
        section = "tanks" if isinstance(entry, TankType) else "cards"
        ids = [other for other in getattr(self.hidden, section) if other != entry.id]
        if hide:
            ids.append(entry.id)
        return self.changed(hidden=self.hidden.changed(**{section: ids}))

    @property
    def game(self) -> GameId:
        return "skirmish"
