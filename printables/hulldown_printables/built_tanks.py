"""A file's tanks, each with all that its card, its markers and its paper model must agree on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hulldown_core.art.markers import Livery, liveries
from hulldown_core.checks import Issue
from hulldown_core.documents import PlatoonFile, SkirmishScenario
from hulldown_core.documents.catalog import Catalog, Nation
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.kit import Kit, kit_of
from hulldown_core.text import Message, Text, msg


class BuiltTank(NamedTuple):
    entry: TankEntry
    platoon: Platoon
    catalog: Catalog
    rules: HouseRules
    fault: Message | None = None  # why its file is not legal
    owner: Text = ""
    number: int = 1  # within its platoon
    side: Livery | None = None
    damage: int = 0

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
        return f"{self.side.symbol if self.side else ''}{self.number}"


def fault_in(issues: Sequence[Issue]) -> Message | None:
    """The first reason why a file is not legal, for where there is no room for them all."""
    errors = [issue.message for issue in issues if issue.severity == "error"]
    if len(errors) > 1:
        return msg("{reason} ({more})", reason=errors[0], more=msg("and {n} more", n=len(errors) - 1))
    return errors[0] if errors else None


def rules_of(design: PlatoonFile | SkirmishScenario) -> HouseRules:
    return design.rules if isinstance(design, SkirmishScenario) else HouseRules()


def tanks_of(
    design: PlatoonFile | SkirmishScenario, catalog: Catalog, fault: Message | None, owner: str = ""
) -> list[BuiltTank]:
    rules = rules_of(design)
    sides: Sequence[Livery | None] = [None]
    damage: Counter[str] = Counter()
    if isinstance(design, SkirmishScenario):
        sides = liveries([side.id for side in design.sides])
        damage = Counter({tank: placement.damage for side in design.sides for tank, placement in side.placed.items()})
        for side in design.sides:
            damage.update(side.damage)
    return [
        BuiltTank(
            entry, platoon, catalog, rules, fault, owner or platoon.player or "", number, livery, damage[entry.id]
        )
        for platoon, livery in zip(design.platoons, sides, strict=True)
        for number, entry in enumerate(platoon.tanks, 1)
    ]
