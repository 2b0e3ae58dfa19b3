"""What a file has to print, and which of it the user wants."""

from collections.abc import Iterable
from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar

from hulldown_core.campaign.battles import tonight
from hulldown_core.campaign.history import history
from hulldown_core.documents import Campaign, CatalogFile, Editable, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Card, Catalog, CatalogEntry, Critical, TankType
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.scenario import Piece
from hulldown_core.text import Message, Text, msg

Part: TypeAlias = Literal[
    "cover",
    "flow-chart",
    "story",
    "all-missions",
    "roster-sheets",
    "result-slips",
    "mission-sheet",
    "platoon-sheet",
    "reference",
    "tank-cards",
    "catalog-cards",
    "upgrade-cards",
    "criticals",
    "arrows",
    "markers",
    "paper-tanks",
    "terrain",
    "tiles",
    "rod",
    "flags",
]
PART_NAMES: Final[dict[Part, Message]] = {
    "cover": msg("Front cover"),
    "flow-chart": msg("Flow chart"),
    "story": msg("Story"),
    "all-missions": msg("Every mission's sheet"),
    "roster-sheets": msg("Roster sheets"),
    "result-slips": msg("Result slips"),
    "mission-sheet": msg("Mission sheet"),
    "platoon-sheet": msg("Platoon sheet"),
    "reference": msg("Quick reference"),
    "tank-cards": msg("Tank cards"),
    "catalog-cards": msg("Plain tank cards"),
    "upgrade-cards": msg("Crew and upgrade cards"),
    "criticals": msg("Critical deck"),
    "arrows": msg("Measuring arrows"),
    "markers": msg("Markers"),
    "paper-tanks": msg("Paper tanks"),
    "terrain": msg("Terrain templates"),
    "tiles": msg("Tank tiles"),
    "rod": msg("Measuring rod"),
    "flags": msg("Flags"),
}
BOOKLET: Final[frozenset[Part]] = frozenset(
    {"cover", "flow-chart", "story", "all-missions", "roster-sheets", "result-slips"}
)

T = TypeVar("T", bound=CatalogEntry | TankEntry | Piece | Chapter)


class PrintSource(NamedTuple):
    """A file to print."""

    design: Editable
    owner: str = ""  # in place of the player that its platoons name
    parts: frozenset[Part] | None = None  # by default, all that it needs
    left_out: frozenset[tuple[Part, str]] = frozenset()  # single cards and pieces, by their ids

    def wants(self, part: Part) -> bool:
        return part in (needed(self.design) if self.parts is None else self.parts)

    def chosen(self, part: Part, things: Iterable[T]) -> list[T]:
        return [thing for thing in things if (part, thing.id) not in self.left_out] if self.wants(part) else []


def needed(design: Editable) -> frozenset[Part]:
    """A scenario needs everything for a game but dice and tokens. A tank's card has the text of its own cards."""
    match design:
        case Campaign():
            return BOOKLET
        case CatalogFile():
            return frozenset({"catalog-cards", "upgrade-cards", "criticals"})
        case PlatoonFile():
            return frozenset({"platoon-sheet", "tank-cards"})
        case FlickScenario():
            return frozenset({"mission-sheet", "reference", "tiles", "rod", "flags"})
    return frozenset(
        {"mission-sheet", "reference", "tank-cards", "criticals", "arrows", "markers", "paper-tanks", "terrain"}
    )


def for_tonight(design: Editable) -> frozenset[Part]:
    """For a campaign, what its next round needs, with the cards as they now stand."""
    if not isinstance(design, Campaign):
        return needed(design)
    paperwork: frozenset[Part] = frozenset({"roster-sheets", "result-slips"})
    return paperwork.union(*(needed(mission.scenario) for mission in design.missions[:1]))


def offered(design: Editable, base: Catalog) -> dict[Part, dict[str, Text]]:
    """Each part that the file has, with the names of any cards or pieces that can be picked singly."""
    if isinstance(design, Campaign):
        offers: dict[Part, dict[str, Text]] = {part: {} for part in PART_NAMES if part in BOOKLET}
        offers["all-missions"] = {mission.id: mission.label for mission in design.missions}
        for table in tonight(history(design, base).now):
            for part, names in offered(table.scenario, base).items():
                offers.setdefault(part, {}).update(names)
        return offers
    if isinstance(design, FlickScenario):
        return {part: {} for part in PART_NAMES if part in needed(design)}
    entries = [] if isinstance(design, CatalogFile) else [tank for p in design.platoons for tank in p.tanks]
    singles: dict[Part, dict[str, Text]] = {
        "tank-cards": {entry.id: entry.label for entry in entries},
        "catalog-cards": {tank.id: tank.name for tank in tank_types(design, base)},
        "upgrade-cards": {card.id: card.name for card in upgrades(design, base)},
        "criticals": {critical.id: critical.name for critical in criticals(design, base)},
        "paper-tanks": {entry.id: entry.label for entry in entries},
        "terrain": {piece.id: piece.label for piece in design.terrain} if isinstance(design, SkirmishScenario) else {},
    }
    whole: set[Part] = set() if isinstance(design, CatalogFile) else {"platoon-sheet", "reference", "arrows", "markers"}
    if isinstance(design, SkirmishScenario):
        whole.add("mission-sheet")
        if design.players_place_terrain:
            whole.add("terrain")
    return {part: singles.get(part, {}) for part in PART_NAMES if part in whole or singles.get(part)}


def tank_types(design: PlatoonFile | SkirmishScenario | CatalogFile, base: Catalog) -> list[TankType]:
    if isinstance(design, CatalogFile):
        return list(design.tanks)
    used = {entry.type for platoon in design.platoons for entry in platoon.tanks}
    return [tank for tank in catalog_for(design, base).tanks if tank.id in used]


def upgrades(design: PlatoonFile | SkirmishScenario | CatalogFile, base: Catalog) -> list[Card]:
    if isinstance(design, CatalogFile):
        return list(design.cards)
    used = (card for platoon in design.platoons for entry in platoon.tanks for card in entry.cards)
    return list(catalog_for(design, base).known_cards(dict.fromkeys(used)))


def criticals(design: PlatoonFile | SkirmishScenario | CatalogFile, base: Catalog) -> list[Critical]:
    deck = (design if isinstance(design, CatalogFile) else catalog_for(design, base)).criticals
    return [critical for critical in deck if critical.copies]
