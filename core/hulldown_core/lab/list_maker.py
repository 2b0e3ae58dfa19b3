"""Making and growing legal platoons."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Final, TypeVar

from hulldown_core.checks.platoon import platoon_issues, why_not
from hulldown_core.checks.restrictions import why_no_more
from hulldown_core.documents import effects
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import Platoon, TankEntry

T = TypeVar("T")

MOST_TANKS: Final = 12
CHANCE_OF_ANOTHER_TANK: Final = 0.8
_COMBAT = effects.Attack | effects.Defence | effects.Hull | effects.Reroll | effects.TargetDefence | effects.Shell


def pick(options: Sequence[T], random: Random) -> T:
    """Unlike `choice`, `random` is sure to draw the same in every version of Python."""
    return options[int(random.random() * len(options))]


def _helps_in_a_fight(card: Card) -> bool:
    return any(isinstance(effect, _COMBAT) for effect in card.effects)


class ListMaker:
    """Adds a nation's tanks and cards to a platoon, within its limit.

    `owned` is how many models there are of each type, if that matters.
    """

    def __init__(
        self,
        catalog: Catalog,
        nation: str,
        taken_ids: Collection[str] = (),
        owned: Mapping[str, int] | None = None,
        barred_cards: Collection[str] = (),
    ) -> None:
        self._catalog = catalog
        self._taken_ids = taken_ids
        self._owned = owned
        nations = (nation, ANY_NATION)
        self.tanks = [tank for tank in catalog.tanks if tank.nation in nations and tank.points]
        cards = [card for card in catalog.cards if card.nation in nations and card.simulated]
        self._cards = [card for card in cards if card.id not in barred_cards]

    @cached_property
    def _helpful_cards(self) -> list[Card]:
        """The cheapest first."""
        cards = [card for card in self._cards if card.points > 0 and not card.hero and _helps_in_a_fight(card)]
        return sorted(cards, key=lambda card: card.points)

    def spare_points(self, platoon: Platoon) -> int:
        return platoon.limit - platoon.points(self._catalog)

    def tanks_for(self, platoon: Platoon) -> list[TankType]:
        """Those that could be added to it."""
        if len(platoon.tanks) >= MOST_TANKS:
            return []
        spare = self.spare_points(platoon)
        allowed = [tank for tank in self.tanks if not why_no_more(platoon, tank, self._catalog)]
        affordable = [tank for tank in allowed if tank.points <= spare]
        if self._owned is None:
            return affordable
        used = Counter(entry.type for entry in platoon.tanks)
        return [tank for tank in affordable if used[tank.id] < self._owned.get(tank.id, 0)]

    def with_tank(self, platoon: Platoon, tank: TankType) -> Platoon:
        own_ids = [entry.id for entry in platoon.tanks]
        tank_id = fresh_id("tank", [*self._taken_ids, *own_ids])
        return platoon.with_tank(TankEntry(id=tank_id, type=tank.id, cards=()))

    def _with_card(self, platoon: Platoon, entry: TankEntry, card: Card) -> Platoon | None:
        """None if it is too dear, or not allowed on that tank."""
        if card.points > self.spare_points(platoon) or why_not(platoon, entry, card, self._catalog):
            return None
        return platoon.with_tank(entry.changed(cards=(*entry.cards, card.id)))

    def within_restrictions(self, platoon: Platoon) -> Platoon:
        """Without the tanks and cards that break them. Where there are too many, the first stay."""
        if not any(issue.code == "restricted" for issue in platoon_issues(platoon, self._catalog)):
            return platoon
        kept = platoon.changed(tanks=())
        for entry in platoon.tanks:
            tank = self._catalog.tank(entry.type)
            if tank and why_no_more(kept, tank, self._catalog):
                continue
            kept = kept.with_tank(entry.changed(cards=()))
            for card in self._catalog.known_cards(entry.cards):
                kept = self._with_card(kept, kept.tanks[-1], card) or kept
        return kept

    def filled_at_random(self, platoon: Platoon, random: Random) -> Platoon:
        """Some tanks and then cards, again and again until no tank fits."""
        while True:
            platoon = self._with_random_tanks(platoon, random)
            platoon = self._with_random_cards(platoon, random)
            if not self.tanks_for(platoon):
                return platoon

    def _with_random_tanks(self, platoon: Platoon, random: Random) -> Platoon:
        while tanks := self.tanks_for(platoon):
            if platoon.tanks and random.random() >= CHANCE_OF_ANOTHER_TANK:
                break
            platoon = self.with_tank(platoon, pick(tanks, random))
        return platoon

    def _with_random_cards(self, platoon: Platoon, random: Random) -> Platoon:
        """Each card is offered once, to one tank."""
        if not platoon.tanks:
            return platoon
        shuffled = sorted(self._cards, key=lambda _: random.random())
        for card in shuffled:
            entry = pick(platoon.tanks, random)
            platoon = self._with_card(platoon, entry, card) or platoon
        return platoon

    def upgrades(self, platoon: Platoon) -> Iterator[Platoon]:
        """One card more each time, sharing out the cheapest of those that plainly help in a fight."""
        for card in self._helpful_cards:
            for index in range(len(platoon.tanks)):
                if upgraded := self._with_card(platoon, platoon.tanks[index], card):
                    platoon = upgraded
                    yield platoon

    def with_crew(self, platoon: Platoon) -> Platoon:
        """With the dearest crew cards that fit, of those that plainly help in a fight."""
        for card in reversed(self._helpful_cards):
            for index in range(len(platoon.tanks) if card.is_crew else 0):
                platoon = self._with_card(platoon, platoon.tanks[index], card) or platoon
        return platoon

    def filled_plainly(self, platoon: Platoon) -> Platoon:
        """As many tanks of middling price as fit, and then every upgrade."""
        while tanks := self.tanks_for(platoon):
            tanks.sort(key=lambda tank: tank.points)
            platoon = self.with_tank(platoon, tanks[(len(tanks) - 1) // 2])
        upgraded = list(self.upgrades(platoon))
        return upgraded[-1] if upgraded else platoon
