"""What a file has to print, and which of it the user wants."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar

from hulldown_core.campaign.battles import Battle, id_on_table, tonight
from hulldown_core.campaign.history import history
from hulldown_core.documents import Campaign, CatalogFile, Editable, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Card, Catalog, CatalogEntry, Critical, TankType
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.scenario import Piece
from hulldown_core.terrain import ROAD, TerrainKind
from hulldown_core.text import Message, Text, msg

Part: TypeAlias = Literal[
    "cover",
    "flow-chart",
    "story",
    "all-missions",
    "roster-sheets",
    "result-slips",
    "round-sheet",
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
    "roads",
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
    "round-sheet": msg("Round sheet"),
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
    "roads": msg("Roads"),
    "tiles": msg("Tank tiles"),
    "rod": msg("Measuring rod"),
    "flags": msg("Flags"),
}
FORMS: Final[frozenset[Part]] = frozenset({"roster-sheets", "result-slips"})
BOOKLET: Final[frozenset[Part]] = FORMS | {"cover", "flow-chart", "story", "all-missions"}

WithCards: TypeAlias = PlatoonFile | SkirmishScenario | CatalogFile
ItemNames: TypeAlias = dict[str, Text]  # the cards or pieces of a part that can be picked singly, by id
T = TypeVar("T", bound=CatalogEntry | TankEntry | Piece | Chapter)


class PrintSource(NamedTuple):
    """A file to print, and which of its parts are wanted."""

    design: Editable
    owner: str = ""  # in place of the player that its platoons name
    parts: frozenset[Part] | None = None  # by default, all that it needs
    left_out: frozenset[tuple[Part, str]] = frozenset()  # single cards and pieces, by their ids
    spared: frozenset[Part] = frozenset()  # left out because the user already has them
    stock: frozenset[tuple[Part, int]] = frozenset()  # what a club has for only so many of a round's tables
    only_changes: bool = False  # of a round's cards, only those that differ from the last that their players had

    @property
    def asked_for(self) -> frozenset[Part]:
        return needed(self.design) if self.parts is None else self.parts

    def wants(self, part: Part) -> bool:
        return part in self.asked_for and part not in self.spared

    def chosen(self, part: Part, things: Iterable[T]) -> list[T]:
        """Those of a part's cards or pieces that are to be printed."""
        if not self.wants(part):
            return []
        return [thing for thing in things if (part, thing.id) not in self.left_out]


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
    if not design.missions:
        return FORMS
    return frozenset({*FORMS, "round-sheet", *needed(design.missions[0].scenario)})


def offered(design: Editable, base: Catalog) -> dict[Part, ItemNames]:
    """Each part that the file has, with the names of any cards or pieces that can be picked singly."""
    match design:
        case Campaign():
            return _campaign_parts(design, base)
        case CatalogFile():
            parts = _catalog_parts(design, base)
        case PlatoonFile():
            parts = _platoon_parts(design, base)
        case SkirmishScenario():
            parts = _skirmish_parts(design, base)
        case FlickScenario():
            parts = {part: {} for part in needed(design)}
    return {part: parts[part] for part in PART_NAMES if part in parts}


def _campaign_parts(campaign: Campaign, base: Catalog) -> dict[Part, ItemNames]:
    """Its booklet, and then all that the tables of its next round have."""
    parts: dict[Part, ItemNames] = {part: {} for part in PART_NAMES if part in BOOKLET}
    parts["all-missions"] = {mission.id: mission.label for mission in campaign.missions}
    run = history(campaign, base).now
    if run.is_a_club:
        parts["round-sheet"] = {}
    for table in tonight(run):
        for part, names in offered(table.scenario, base).items():
            parts.setdefault(part, {}).update(names)
        for tank, name in _players_tanks(table):
            parts["tank-cards"][tank] = parts["paper-tanks"][tank] = name
    return parts


def _players_tanks(table: Battle) -> Iterator[tuple[str, Message]]:
    """Their ids, and names that say whose they are, since players call their tanks alike."""
    for roster in table.rosters.values():
        for entry in roster.marching:
            if (tank := id_on_table(roster, entry.id)) in table.scenario.ids:
                yield tank, msg("{a} · {b}", a=roster.player.name, b=roster.label_of(entry))


def _catalog_parts(design: WithCards, base: Catalog) -> dict[Part, ItemNames]:
    decks: dict[Part, ItemNames] = {
        "catalog-cards": {tank.id: tank.name for tank in tank_types(design, base)},
        "upgrade-cards": {card.id: card.name for card in upgrades(design, base)},
        "criticals": {critical.id: critical.name for critical in criticals(design, base)},
    }
    return {part: names for part, names in decks.items() if names}


def _platoon_parts(design: PlatoonFile | SkirmishScenario, base: Catalog) -> dict[Part, ItemNames]:
    parts: dict[Part, ItemNames] = {"platoon-sheet": {}, "reference": {}, "arrows": {}, "markers": {}}
    tanks: dict[str, Text] = {}
    for owner in design.sides if isinstance(design, SkirmishScenario) else (design,):
        tanks |= owner.tank_labels()
    if tanks:
        parts["tank-cards"] = parts["paper-tanks"] = tanks
    return parts | _catalog_parts(design, base)


def _skirmish_parts(scenario: SkirmishScenario, base: Catalog) -> dict[Part, ItemNames]:
    parts = _platoon_parts(scenario, base)
    parts["mission-sheet"] = {}
    if scenario.players_place_terrain:
        parts["terrain"] = {}
    catalog = catalog_for(scenario, base)
    for piece in scenario.terrain:
        parts.setdefault(part_of(piece.kind_in(catalog)), {})[piece.id] = piece.label
    return parts


def part_of(kind: TerrainKind) -> Part:
    """A road takes pages and changes nothing in play, so it is printed only on request."""
    return "roads" if (kind.look, kind.rules) == (ROAD.look, ROAD.rules) else "terrain"


def _tank_entries(design: PlatoonFile | SkirmishScenario) -> Iterator[TankEntry]:
    for platoon in design.platoons:
        yield from platoon.tanks


def tank_types(design: WithCards, base: Catalog) -> list[TankType]:
    """Those that a catalog lists, or that platoons field."""
    if isinstance(design, CatalogFile):
        return list(design.tanks)
    used = {entry.type for entry in _tank_entries(design)}
    return [tank for tank in catalog_for(design, base).tanks if tank.id in used]


def upgrades(design: WithCards, base: Catalog) -> list[Card]:
    """The crew and upgrade cards that a catalog lists, or that platoons carry: each once."""
    if isinstance(design, CatalogFile):
        return list(design.cards)
    used = chain.from_iterable(entry.cards for entry in _tank_entries(design))
    return list(catalog_for(design, base).known_cards(dict.fromkeys(used)))


def criticals(design: WithCards, base: Catalog) -> list[Critical]:
    deck = design.criticals if isinstance(design, CatalogFile) else catalog_for(design, base).criticals
    return [critical for critical in deck if critical.copies]
