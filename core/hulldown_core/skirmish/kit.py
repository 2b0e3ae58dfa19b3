"""A tank as built: its type with the cards and criticals that it carries, and the figures that follow."""

from typing import Any, Generic, NamedTuple, TypeVar

from hulldown_core.documents import effects
from hulldown_core.documents.catalog import Card, Catalog, Critical, TankType
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.geometry import rectangle
from hulldown_core.skirmish.keywords import Keyword

E = TypeVar("E", covariant=True)


class Ability(NamedTuple, Generic[E]):
    """An effect, with the card that has it."""

    source: Card | Critical
    effect: E


class Kit:
    """A tank's type, cards and criticals, with their abilities sorted by kind."""

    __slots__ = ("_abilities", "_forbidden", "cards", "criticals", "hull", "keywords", "outline", "type")

    def __init__(self, tank: TankType, cards: tuple[Card, ...] = (), criticals: tuple[Critical, ...] = ()) -> None:
        self.type = tank
        self.cards = cards
        self.criticals = criticals
        self.outline = rectangle(tank.length, tank.width)
        self._abilities: dict[object, tuple[Ability[Any], ...]] = {}
        sources: tuple[Card | Critical, ...] = (*cards, *criticals)
        for source in sources:
            for effect in source.effects:
                self._abilities[type(effect)] = (*self.of(type(effect)), Ability(source, effect))
        self._forbidden: dict[str, Card | Critical] = {}
        for source, cannot in self.of(effects.Cannot):
            self._forbidden.setdefault(cannot.action, source)
        lost = {effect.keyword for _, effect in self.of(effects.LoseKeyword)}
        self.keywords = tuple(keyword for keyword in tank.keywords if keyword not in lost)
        self.hull = max(1, tank.hull + sum(effect.by for _, effect in self.of(effects.Hull)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kit) and self._parts() == other._parts()

    def __reduce__(self) -> tuple[object, ...]:
        return Kit, self._parts()

    def _parts(self) -> tuple[object, ...]:
        return self.type, self.cards, self.criticals

    def of(self, kind: "type[E]") -> tuple[Ability[E], ...]:
        return self._abilities.get(kind, ())

    def has(self, keyword: Keyword) -> bool:
        return keyword in self.keywords

    def cannot(self, action: effects.Action) -> Card | Critical | None:
        """What forbids the action, if anything does."""
        return self._forbidden.get(action)

    def initiative(self, phase: str | None = None, bonus: int = 0) -> int:
        for _, fixed in self.of(effects.SetInitiative):
            return fixed.value
        by_cards = sum(effect.by for _, effect in self.of(effects.Initiative) if effect.phase in (None, phase))
        return max(0, self.type.initiative + by_cards + bonus)

    @property
    def shaken(self) -> bool:
        """Something sets its initiative, whatever else would change it."""
        return bool(self.of(effects.SetInitiative))

    @property
    def attack(self) -> int:
        """With the changes that always apply."""
        by_cards = sum(effect.by for _, effect in self.of(effects.Attack) if not effect.when)
        return max(0, self.type.attack + by_cards)

    @property
    def defence(self) -> int:
        floors = [effect.value for _, effect in self.of(effects.MinimumDefence) if not effect.when]
        by_cards = sum(effect.by for _, effect in self.of(effects.Defence) if not effect.when)
        return max(0, self.type.defence + by_cards, *floors)

    @property
    def crew(self) -> list[Card]:
        return [card for card in self.cards if card.is_crew]

    @property
    def repairable(self) -> list[Critical]:
        return [critical for critical in self.criticals if critical.repairable]

    def plus(self, card: Card | Critical) -> "Kit":
        if isinstance(card, Card):
            return Kit(self.type, (*self.cards, card), self.criticals)
        return Kit(self.type, self.cards, (*self.criticals, card))

    def minus(self, card: Card | Critical) -> "Kit":
        """Without one copy of it."""
        return Kit(self.type, without(self.cards, card), without(self.criticals, card))


def without(items: tuple[E, ...], item: object) -> tuple[E, ...]:
    """With the first that equals the item taken out."""
    at = items.index(item) if item in items else len(items)
    return items[:at] + items[at + 1 :]


def kit_of(entry: TankEntry, catalog: Catalog) -> Kit | None:
    tank = catalog.tank(entry.type)
    return Kit(tank, catalog.known_cards(entry.cards)) if tank else None
