"""What a user may already have, and the parts of a pack that it makes needless."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from hulldown_core.campaign.history import history
from hulldown_core.documents import Campaign, CatalogFile, Editable, SkirmishScenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.text import Message, msg
from hulldown_printables.contents import Part, PrintSource, for_tonight

EVERY_TABLE: Final = 1000


class Belonging(NamedTuple):
    """Something that lasts from one game to the next."""

    name: Message
    parts: tuple[Part, ...]


BELONGINGS: Final = {
    "models": Belonging(msg("Model tanks"), ("paper-tanks",)),
    "terrain": Belonging(msg("Terrain"), ("terrain",)),
    "markers": Belonging(msg("Markers and arrows"), ("markers", "arrows")),
    "deck": Belonging(msg("The critical deck"), ("criticals",)),
    "tiles": Belonging(msg("Tiles, rod and flags"), ("tiles", "rod", "flags")),
}


def of_use_for(design: Editable) -> set[str]:
    """The belongings that would shorten its pack."""
    if isinstance(design, CatalogFile):  # which is printed to get its cards
        return set()
    usual = for_tonight(design)
    return {name for name, belonging in BELONGINGS.items() if not usual.isdisjoint(belonging.parts)}


def spared_by(owned: Iterable[str], design: Editable, base: Catalog) -> frozenset[Part]:
    """The usual deck and arrows do not stand in for those of a file that has its own."""
    parts = {part for name in of_use_for(design).intersection(owned) for part in BELONGINGS[name].parts}
    scenarios = [mission.scenario for mission in design.missions] if isinstance(design, Campaign) else [design]
    usual = HouseRules()
    for scenario in scenarios:
        if not isinstance(scenario, SkirmishScenario):
            continue
        if (scenario.rules.arrow_shaft, scenario.rules.arrow_length) != (usual.arrow_shaft, usual.arrow_length):
            parts.discard("arrows")
        if _deck(catalog_for(scenario, catalog_for(design, base))) != _deck(base):
            parts.discard("criticals")
    return frozenset(parts)


def tables_by_thing(owned: Iterable[str]) -> dict[str, int]:
    """For how many tables each will do. "deck=2" is enough for two, and a name alone for all."""
    pairs = (thing.partition("=") for thing in owned)
    return {name: int(count) if count.isdecimal() and len(count) < 4 else EVERY_TABLE for name, _, count in pairs}


def tables_of(design: Editable, base: Catalog) -> int:
    """How many are played at once."""
    return max(1, history(design, base).now.tables) if isinstance(design, Campaign) else 1


def with_belongings(source: PrintSource, owned: Iterable[str], base: Catalog) -> PrintSource:
    """It is spared what the user has for every table, and knows the stock of the rest."""
    design = source.design
    enough_for = {
        part: tables for name, tables in tables_by_thing(owned).items() for part in spared_by([name], design, base)
    }
    tables = tables_of(design, base) if enough_for else 1
    stock = frozenset((part, count) for part, count in enough_for.items() if count < tables)
    return source._replace(spared=frozenset(enough_for).difference(dict(stock)), stock=stock)


def _deck(catalog: Catalog) -> dict[str, object]:
    """What its cards do, however they are worded."""
    return {card.id: card.model_dump(exclude={"name", "flavour", *card.DESCRIPTIVE}) for card in catalog.criticals}
