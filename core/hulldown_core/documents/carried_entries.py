"""A saved file carries the catalog entries it uses, so that it opens the same anywhere, and after a points change."""

from typing import TypeVar, cast

from hulldown_core.documents import Campaign, CatalogFile, Editable, PlatoonFile, SkirmishScenario
from hulldown_core.documents.catalog import Catalog, Section
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import TankEntry

D = TypeVar("D", bound=Editable)
H = TypeVar("H", SkirmishScenario, Campaign)


def catalog_for(design: Editable, base: Catalog) -> Catalog:
    if isinstance(design, CatalogFile):
        return base.under(design)
    return base.under(design.catalog)


def carrying(design: D, base: Catalog) -> D:
    """The design with every entry it uses copied in. Entries that it already carries stay as they are."""
    if isinstance(design, CatalogFile) or design.game == "flick":
        return design
    catalog = catalog_for(design, base)
    own = design.catalog or Catalog()
    tanks = [tank for platoon in design.platoons for tank in platoon.tanks]
    used: dict[Section, set[str]] = {
        "nations": {platoon.nation for platoon in design.platoons},
        "tanks": {tank.type for tank in tanks},
        "cards": {card for tank in tanks for card in tank.cards},
    }
    carried: dict[str, object] = {}
    for section, wanted in used.items():
        wanted |= {entry.id for entry in own.sections()[section]}
        carried[section] = tuple(entry for entry in catalog.sections()[section] if entry.id in wanted)
    if not isinstance(design, PlatoonFile):
        carried["criticals"] = catalog.criticals
    return cast(D, design.changed(catalog=own.changed(**carried)))


def with_platoon_file(scenario: SkirmishScenario, side: int, file: PlatoonFile) -> SkirmishScenario:
    """The scenario with this platoon as one side's. Clashing ids are renamed, and the scenario's own figures win."""
    taken = [piece.id for piece in scenario.terrain] + [tank.id for tank in scenario.platoons[1 - side].tanks]
    own = [tank.id for tank in file.tanks]
    tanks: list[TankEntry] = []
    for tank in file.tanks:
        if tank.id in taken:
            tank = tank.changed(id=fresh_id("tank", taken + own))
        tanks.append(tank)
        taken.append(tank.id)
    scenario = scenario.with_side(scenario.sides[side].with_platoon(file.bare().changed(tanks=tanks)))
    return with_entries(scenario, file.catalog)


def with_entries(design: H, brought: Catalog | None) -> H:
    """With the nations, tanks and cards that another file brings. The design's own figures win."""
    if brought is None:
        return design
    merged = brought.under(design.catalog)
    own = design.catalog or Catalog()
    return design.changed(catalog=own.changed(nations=merged.nations, tanks=merged.tanks, cards=merged.cards))
