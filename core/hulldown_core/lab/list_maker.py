"""Making and growing legal platoons."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from random import Random

from hulldown_core.checks.platoon import why_not
from hulldown_core.documents import effects
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import Platoon, TankEntry

MOST_TANKS = 12
_SOLID = effects.Attack | effects.Defence | effects.Hull | effects.Reroll | effects.TargetDefence | effects.Shell


class ListMaker:
    """What one player can draw on. `owned` is how many models there are of each type, if that matters."""

    def __init__(
        self,
        catalog: Catalog,
        nation: str,
        taken: Collection[str] = (),
        owned: Mapping[str, int] | None = None,
        barred: Collection[str] = (),
    ) -> None:
        self.catalog, self._taken, self._owned = catalog, taken, owned
        self.tanks = [tank for tank in catalog.tanks if tank.nation in (nation, ANY_NATION) and tank.points]
        self._cards = [
            c for c in catalog.cards if c.nation in (nation, ANY_NATION) and c.simulated and c.id not in barred
        ]

    def spare(self, platoon: Platoon) -> int:
        return platoon.limit - platoon.points(self.catalog)

    def tanks_for(self, platoon: Platoon) -> list[TankType]:
        used, spare = Counter(entry.type for entry in platoon.tanks), self.spare(platoon)
        affordable = [tank for tank in self.tanks if tank.points <= spare and len(platoon.tanks) < MOST_TANKS]
        return [tank for tank in affordable if self._owned is None or used[tank.id] < self._owned.get(tank.id, 0)]

    def with_tank(self, platoon: Platoon, tank: TankType) -> Platoon:
        name = fresh_id("tank", [*self._taken, *(entry.id for entry in platoon.tanks)])
        return platoon.with_tank(TankEntry(id=name, type=tank.id, cards=()))

    def _with_card(self, platoon: Platoon, entry: TankEntry, card: Card) -> Platoon | None:
        if card.points > self.spare(platoon) or why_not(platoon, entry, card, self.catalog):
            return None
        return platoon.with_tank(entry.changed(cards=(*entry.cards, card.id)))

    def filled_at_random(self, platoon: Platoon, random: Random) -> Platoon:
        """Some tanks, and then cards until nothing more fits."""
        while (tanks := self.tanks_for(platoon)) and (not platoon.tanks or random.random() < 0.8):
            platoon = self.with_tank(platoon, tanks[int(random.random() * len(tanks))])
        for card in sorted(self._cards, key=lambda _: random.random()) if platoon.tanks else ():
            entry = platoon.tanks[int(random.random() * len(platoon.tanks))]
            platoon = (card.points <= self.spare(platoon) and self._with_card(platoon, entry, card)) or platoon
        return self.filled_at_random(platoon, random) if self.tanks_for(platoon) else platoon

    def upgrades(self, platoon: Platoon) -> Iterator[Platoon]:
        """One card more each time, sharing out the cheapest of those that plainly help in a fight."""
        solid = [c for c in self._cards if c.points and not c.hero and any(isinstance(e, _SOLID) for e in c.effects)]
        for card in sorted(solid, key=lambda card: card.points):
            for index in range(len(platoon.tanks)):
                if better := self._with_card(platoon, platoon.tanks[index], card):
                    yield (platoon := better)

    def filled_plainly(self, platoon: Platoon) -> Platoon:
        """As many middling tanks as fit, and then upgrades."""
        while tanks := sorted(self.tanks_for(platoon), key=lambda tank: tank.points):
            platoon = self.with_tank(platoon, tanks[(len(tanks) - 1) // 2])
        return [platoon, *self.upgrades(platoon)][-1]
