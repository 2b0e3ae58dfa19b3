"""A saved file carries the catalog entries it uses, so that it opens the same anywhere, and after a points change."""

from typing import TypeVar, cast

from hulldown_core.documents import (
    Campaign,
    CatalogFile,
    Design,
    Document,
    Editable,
    PlatoonFile,
    SavedGame,
    SkirmishScenario,
)
from hulldown_core.documents.catalog import Catalog, OwnTerrain, Section
from hulldown_core.documents.error_messages import at_place, together
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.text import Message, msg

D = TypeVar("D", bound=Editable)
H = TypeVar("H", bound=Design | Campaign)


def catalog_for(design: Editable, base: Catalog) -> Catalog:
    if isinstance(design, CatalogFile):
        return base.under(design)
    return base.under(design.catalog)


def _tables(document: Document) -> dict[str, SkirmishScenario]:
    """Each skirmish scenario in a file, by its place there."""
    scenarios: dict[str, object] = {"": document}
    if isinstance(document, SavedGame):
        scenarios = {"scenario.": document.scenario}
    elif isinstance(document, Campaign):
        scenarios = {f"missions[{n}].scenario.": mission.scenario for n, mission in enumerate(document.missions)}
    return {place: scenario for place, scenario in scenarios.items() if isinstance(scenario, SkirmishScenario)}


def own_kinds_used(document: Document, catalog: Catalog) -> list[OwnTerrain]:
    used = {piece.kind for scenario in _tables(document).values() for piece in scenario.terrain}
    return [entry for entry in catalog.terrain if entry.id in used]


def require_known_kinds(document: Document) -> None:
    """Each piece of terrain is of a kind of the rules, or of one that the file carries."""
    shared = document.catalog if isinstance(document, Campaign) else None
    faults: list[Message] = []
    for place, scenario in _tables(document).items():
        kinds = Catalog().under(shared).under(scenario.catalog).terrain_kinds()
        for index, piece in enumerate(scenario.terrain):
            if piece.kind not in kinds:
                cause = msg(
                    "must be {kinds:or}, or a kind in the file's catalog, and “{kind}” is neither",
                    kind=piece.kind,
                    kinds=list(kinds),
                )
                faults.append(at_place(f"{place}terrain[{index}].kind", cause))
    if faults:
        raise together(faults)


def ids_in_use(design: Design | Campaign) -> dict[Section, set[str]]:
    tanks = [tank for platoon in design.platoons for tank in platoon.tanks]
    return {
        "nations": {platoon.nation for platoon in design.platoons},
        "tanks": {tank.type for tank in tanks},
        "cards": {card for tank in tanks for card in tank.cards},
    }


def carrying(design: D, base: Catalog) -> D:
    """The design with every entry it uses copied in. Entries that it already carries stay as they are."""
    if isinstance(design, CatalogFile) or design.game == "flick":
        return design
    catalog = catalog_for(design, base)
    own = design.catalog or Catalog()
    used = ids_in_use(design)
    if kinds := own_kinds_used(design, catalog):
        used["terrain"] = {entry.id for entry in kinds}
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
    old = scenario.sides[side]
    platoon = file.bare().changed(tanks=tanks).restricted_by(old.platoon.restrictions)
    if old.brings_own:  # the limit is the mission's, as are the tanks that its conditions name
        lent = [tank for tank in scenario.lent_tanks(old) if tank.id not in taken]
        platoon = platoon.changed(limit=old.platoon.limit, tanks=tanks + lent)
    scenario = scenario.with_side(old.with_platoon(platoon))
    return with_entries(scenario, file.catalog)


def with_entries(design: H, brought: Catalog | None) -> H:
    """With the nations, tanks, cards and terrain that another file brings. The design's own figures win."""
    if brought is None:
        return design
    merged = brought.under(design.catalog)
    own = design.catalog or Catalog()
    if merged.terrain:
        own = own.changed(terrain=merged.terrain)
    carried = own.changed(nations=merged.nations, tanks=merged.tanks, cards=merged.cards)
    return cast(H, design.changed(catalog=carried))
