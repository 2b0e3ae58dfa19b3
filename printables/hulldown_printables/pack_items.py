"""From files and the parts wanted of them to sheets, cards and cut-outs. What two files share is gathered once."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from hulldown_core.campaign.battles import tonight
from hulldown_core.campaign.checks import check
from hulldown_core.campaign.history import history
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign, CatalogFile, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.flick import Physics
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.games import scene_of
from hulldown_core.skirmish.missions import objectives_of
from hulldown_core.text import Message, msg
from hulldown_printables import contents
from hulldown_printables.aids import flick, skirmish
from hulldown_printables.built_tanks import BuiltTank, fault_in, platoon_tanks, scenario_tanks
from hulldown_printables.cards.face import PrintedCard
from hulldown_printables.cards.tank import plain_tank_cards, tank_cards
from hulldown_printables.cards.upgrade import critical_cards, upgrade_cards
from hulldown_printables.contents import Part, PrintSource, WithCards
from hulldown_printables.pages.nesting import Cutout
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.booklet import booklet
from hulldown_printables.sheets.mission import mission_sheet
from hulldown_printables.sheets.platoon import platoon_sheet
from hulldown_printables.sheets.reference import flick_reference, skirmish_reference

CIRCLE_MARGIN = Physics().circle_diameter - Physics().token_diameter


class PackItems:
    """All that goes into a pack, gathered from its files before any of it is drawn."""

    def __init__(self, pen: Pen, base: Catalog) -> None:
        self._pen, self._base = pen, base
        self._shared: list[tuple[object, ...]] = []  # each a part, and the settings that it depends on
        self.sheets: list[Callable[[], None]] = []
        self.cards: dict[Part, list[PrintedCard]] = defaultdict(list)
        self.skirmish_aids: list[Cutout] = []
        self.templates: list[Cutout] = []
        self.flick_aids: list[Cutout] = []
        self.fault: Message | None = None  # of the first file that is not legal

    @property
    def count(self) -> int:
        cutouts = self.skirmish_aids + self.templates + self.flick_aids
        return len(self.sheets) + sum(map(len, self.cards.values())) + len(cutouts)

    def add(self, source: PrintSource) -> Iterator[float]:
        """Yields the fraction done."""
        yield 0
        design = source.design
        issues = check(design, self._base)
        if fault := fault_in(issues):
            name = design.name or msg("Untitled")
            self.fault = self.fault or msg("{file}: {cause}", file=name, cause=fault)
            self._pen.warnings.append(msg("“{name}” is not legal, and is marked so: {why}", name=name, why=fault))
        match design:
            case Campaign():
                yield from self._add_campaign(source, design, issues)
            case CatalogFile():
                yield from self._add_catalog(source, design)
            case PlatoonFile():
                yield from self._add_platoon(source, design, issues)
            case SkirmishScenario():
                yield from self._add_skirmish(source, design, issues)
            case FlickScenario():
                self._add_flick(source, design, issues)

    def _add_campaign(self, source: PrintSource, campaign: Campaign, issues: list[Issue]) -> Iterator[float]:
        state = history(campaign, self._base).now
        self.sheets += booklet(self._pen, source, state, self._base, issues)
        table_parts = (source.parts or frozenset()) - contents.BOOKLET
        if not table_parts:
            return
        for table in tonight(state):
            for _ in self.add(source._replace(design=table.scenario, parts=table_parts)):
                yield 0  # a table's own fraction would rise and fall again

    def _add_catalog(self, source: PrintSource, file: CatalogFile) -> Iterator[float]:
        catalog = catalog_for(file, self._base)
        yield from self._add_plain_cards(source, file, HouseRules(), None)
        for card in source.chosen("upgrade-cards", file.cards):
            self.cards["upgrade-cards"] += upgrade_cards(self._pen, card, catalog)
            yield 1

    def _add_platoon(self, source: PrintSource, platoon: PlatoonFile, issues: list[Issue]) -> Iterator[float]:
        tanks = platoon_tanks(platoon, catalog_for(platoon, self._base), fault_in(issues), source.owner)
        yield from self._add_forces(source, platoon, tanks, HouseRules(), issues)
        if source.wants("markers"):
            self.skirmish_aids += skirmish.marker_strips(tanks)

    def _add_skirmish(self, source: PrintSource, scenario: SkirmishScenario, issues: list[Issue]) -> Iterator[float]:
        tanks = scenario_tanks(scenario, catalog_for(scenario, self._base), fault_in(issues), source.owner)
        if source.wants("mission-sheet"):
            self.sheets.append(partial(mission_sheet, self._pen, scenario, self._base, issues))
        yield from self._add_forces(source, scenario, tanks, scenario.rules, issues)
        if source.wants("markers"):
            self.skirmish_aids += skirmish.objective_markers(objectives_of(scenario))
            self.skirmish_aids += skirmish.marker_strips(tanks)
        if source.wants("terrain"):
            pieces = source.chosen("terrain", scenario.terrain)
            self.templates += skirmish.templates(self._pen, scenario, scene_of(scenario, self._base), pieces)

    def _add_flick(self, source: PrintSource, scenario: FlickScenario, issues: list[Issue]) -> None:
        if token := self._pen.options.token:
            sized = scenario.physics.changed(token_diameter=token, circle_diameter=token + CIRCLE_MARGIN)
            scenario = scenario.changed(physics=sized)
        physics = scenario.physics
        tiles_per_colour = flick.tiles_per_colour(scenario)
        if source.wants("mission-sheet"):
            self.sheets.append(partial(mission_sheet, self._pen, scenario, self._base, issues))
        if self._first_to_want(source, "reference", scenario.rules, physics):
            self.sheets.append(partial(flick_reference, self._pen, scenario))
        if self._first_to_want(source, "tiles", physics.circle_diameter, tiles_per_colour):
            self.flick_aids += flick.tiles(physics, tiles_per_colour)
        if self._first_to_want(source, "rod"):
            self.flick_aids.append(flick.rod())
        if self._first_to_want(source, "flags", physics.token_diameter):
            self.flick_aids += flick.flags(physics)

    def _add_forces(
        self,
        source: PrintSource,
        design: PlatoonFile | SkirmishScenario,
        tanks: list[BuiltTank],
        rules: HouseRules,
        issues: list[Issue],
    ) -> Iterator[float]:
        """What platoons need on any table."""
        pen = self._pen
        catalog = catalog_for(design, self._base)
        if source.wants("platoon-sheet"):
            for platoon in design.platoons:
                own = [built for built in tanks if built.platoon is platoon]
                self.sheets.append(partial(platoon_sheet, pen, platoon, own, catalog, issues))
        if self._first_to_want(source, "reference", rules, catalog.criticals):
            self.sheets.append(partial(skirmish_reference, pen, rules, catalog))
        if self._first_to_want(source, "arrows", rules.arrow_shaft, rules.arrow_length):
            self.skirmish_aids += skirmish.arrows(pen, rules)
        for done, built in enumerate(tanks):
            self._add_tank(source, built)
            yield done / len(tanks)
        yield from self._add_plain_cards(source, design, rules, fault_in(issues))

    def _add_tank(self, source: PrintSource, built: BuiltTank) -> None:
        if source.chosen("tank-cards", [built.entry]):
            self.cards["tank-cards"] += tank_cards(self._pen, built)
        for card in source.chosen("upgrade-cards", built.catalog.known_cards(built.entry.cards)):
            self.cards["upgrade-cards"] += upgrade_cards(self._pen, card, built.catalog, built)
        if source.chosen("paper-tanks", [built.entry]) and built.kit:
            self.skirmish_aids += skirmish.paper_tank(self._pen, built, built.kit)

    def _add_plain_cards(
        self, source: PrintSource, design: WithCards, rules: HouseRules, fault: Message | None
    ) -> Iterator[float]:
        """The cards that belong to no one tank: the catalog's tank types, and the critical deck."""
        catalog = catalog_for(design, self._base)
        for tank in source.chosen("catalog-cards", contents.tank_types(design, self._base)):
            self.cards["catalog-cards"] += plain_tank_cards(self._pen, tank, catalog, rules, fault)
            yield 1
        deck = source.chosen("criticals", contents.criticals(design, self._base))
        if self._first_to_want(source, "criticals", deck):
            for critical in deck:
                self.cards["criticals"] += critical_cards(self._pen, critical, catalog)

    def _first_to_want(self, source: PrintSource, part: Part, *settings: object) -> bool:
        """Whether the part is wanted, and no earlier file has brought it with the same settings."""
        key = (part, *settings)
        if not source.wants(part) or key in self._shared:
            return False
        self._shared.append(key)
        return True
