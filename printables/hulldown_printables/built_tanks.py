"""A file's tanks, each with all that its card, its markers and its paper model must agree on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hulldown_core.art.markers import Livery, liveries
from hulldown_core.checks import Issue
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog, Nation
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.kit import Kit, kit_of
from hulldown_core.text import Message, Name, Text, msg


class BuiltTank(NamedTuple):
    """One tank of a platoon, with the catalog, the rules and the owner that it is printed under."""

    entry: TankEntry
    platoon: Platoon
    catalog: Catalog
    rules: HouseRules
    fault: Message | None = None  # why its platoon, or its file, is not legal
    owner: Text = ""
    number: int = 1  # within its platoon
    side: Livery | None = None
    damage: int = 0

    @property
    def label(self) -> Name:
        return self.entry.label_at(self.number)

    @property
    def kit(self) -> Kit | None:
        return kit_of(self.entry, self.catalog)

    @property
    def nation(self) -> Nation:
        return self.catalog.nation(self.platoon.nation)

    @property
    def colour(self) -> str:
        return self.side.colour if self.side else self.nation.colour

    @property
    def identity(self) -> str:
        """What its card, its marker and its paper model all show, such as ▲1."""
        symbol = self.side.symbol if self.side else ""
        return f"{symbol}{self.number}"


def fault_in(issues: Sequence[Issue]) -> Message | None:
    """The first reason why a file is not legal, for where there is no room for them all."""
    errors = [issue.message for issue in issues if issue.severity == "error"]
    if len(errors) > 1:
        return msg("{reason} ({more})", reason=errors[0], more=msg("and {n} more", n=len(errors) - 1))
    return errors[0] if errors else None


def platoon_tanks(platoon: Platoon, catalog: Catalog, fault: Message | None, owner: str) -> list[BuiltTank]:
    """Under the usual rules, unhurt and on no side. An `owner` replaces the player that the platoon names."""
    player = owner or platoon.player or ""
    return [
        BuiltTank(entry, platoon, catalog, HouseRules(), fault, player, number)
        for number, entry in enumerate(platoon.tanks, 1)
    ]


def scenario_tanks(
    scenario: SkirmishScenario, index: int, catalog: Catalog, fault: Message | None = None, owner: str = ""
) -> list[BuiltTank]:
    """One side's, under the scenario's rules, in the side's colour, and with the damage that they start with."""
    side = scenario.sides[index]
    damage = Counter({tank_id: placement.damage for tank_id, placement in side.placed.items()})
    damage.update(side.damage)
    livery = liveries([side.id for side in scenario.sides])[index]
    return [
        built._replace(rules=scenario.rules, side=livery, damage=damage[built.entry.id])
        for built in platoon_tanks(side.platoon, catalog, fault, owner)
    ]
