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
from hulldown_printables.built_tanks import BuiltTank, fault_in, rules_of, tanks_of
from hulldown_printables.cards.face import Face
from hulldown_printables.cards.tank import plain_faces, tank_faces
from hulldown_printables.cards.upgrade import critical_faces, upgrade_faces
from hulldown_printables.contents import Part, PrintSource
from hulldown_printables.pages.nesting import Cutout
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.booklet import booklet
from hulldown_printables.sheets.mission import mission_sheet
from hulldown_printables.sheets.platoon import platoon_sheet
from hulldown_printables.sheets.reference import flick_reference, skirmish_reference

CIRCLE_MARGIN = Physics().circle_diameter - Physics().token_diameter


class PackItems:
    def __init__(self, pen: Pen, base: Catalog) -> None:
        self._pen, self._base = pen, base
        self._shared: list[tuple[object, ...]] = []
        self.sheets: list[Callable[[], None]] = []
        self.cards: dict[Part, list[Face]] = defaultdict(list)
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
        if isinstance(design, Campaign):
            now = history(design, self._base).now
            self.sheets += booklet(self._pen, source, now, self._base, issues)
            parts = (source.parts or frozenset()) - contents.BOOKLET
            for table in tonight(now) if parts else ():
                yield from (0.0 for _ in self.add(source._replace(design=table.scenario, parts=parts)))
        elif isinstance(design, FlickScenario):
            self._flick(source, design, issues)
        elif isinstance(design, CatalogFile):
            catalog = catalog_for(design, self._base)
            yield from self._plain_cards(source, design, HouseRules(), None)
            for card in source.chosen("upgrade-cards", design.cards):
                self.cards["upgrade-cards"] += upgrade_faces(self._pen, card, catalog)
                yield 1
        else:
            yield from self._skirmish(source, design, issues)

    def _first(self, source: PrintSource, part: Part, *settings: object) -> bool:
        """Whether the part is wanted, and no earlier file has brought the same one."""
        if not source.wants(part) or (part, *settings) in self._shared:
            return False
        self._shared.append((part, *settings))
        return True

    def _skirmish(
        self, source: PrintSource, design: PlatoonFile | SkirmishScenario, issues: list[Issue]
    ) -> Iterator[float]:
        pen, catalog, rules = self._pen, catalog_for(design, self._base), rules_of(design)
        tanks = tanks_of(design, catalog, fault_in(issues), source.owner)
        if isinstance(design, SkirmishScenario) and source.wants("mission-sheet"):
            self.sheets.append(partial(mission_sheet, pen, design, self._base, issues))
        for platoon in design.platoons if source.wants("platoon-sheet") else ():
            own = [built for built in tanks if built.platoon is platoon]
            self.sheets.append(partial(platoon_sheet, pen, platoon, own, catalog, issues))
        if self._first(source, "reference", rules, catalog.criticals):
            self.sheets.append(partial(skirmish_reference, pen, rules, catalog))
        if self._first(source, "arrows", rules.arrow_shaft, rules.arrow_length):
            self.skirmish_aids += skirmish.arrows(pen, rules)
        for done, built in enumerate(tanks):
            self._tank(source, built)
            yield done / len(tanks)
        yield from self._plain_cards(source, design, rules, fault_in(issues))
        if source.wants("markers"):
            objectives = objectives_of(design) if isinstance(design, SkirmishScenario) else ()
            self.skirmish_aids += skirmish.marker_strips(tanks, objectives)
        if isinstance(design, SkirmishScenario) and source.wants("terrain"):
            wanted = source.chosen("terrain", design.terrain)
            self.templates += skirmish.templates(pen, design, scene_of(design, self._base), wanted)

    def _tank(self, source: PrintSource, built: BuiltTank) -> None:
        if source.chosen("tank-cards", [built.entry]):
            self.cards["tank-cards"] += tank_faces(self._pen, built)
        for card in source.chosen("upgrade-cards", built.catalog.known_cards(built.entry.cards)):
            self.cards["upgrade-cards"] += upgrade_faces(self._pen, card, built.catalog, built)
        if source.chosen("paper-tanks", [built.entry]) and (kit := built.kit):
            self.skirmish_aids += skirmish.paper_tank(self._pen, built, kit)

    def _plain_cards(
        self,
        source: PrintSource,
        design: PlatoonFile | SkirmishScenario | CatalogFile,
        rules: HouseRules,
        fault: Message | None,
    ) -> Iterator[float]:
        catalog = catalog_for(design, self._base)
        for tank in source.chosen("catalog-cards", contents.tank_types(design, self._base)):
            self.cards["catalog-cards"] += plain_faces(self._pen, tank, catalog, rules, fault)
            yield 1
        deck = source.chosen("criticals", contents.criticals(design, self._base))
        for critical in deck if self._first(source, "criticals", deck) else ():
            self.cards["criticals"] += critical_faces(self._pen, critical, catalog)

    def _flick(self, source: PrintSource, scenario: FlickScenario, issues: list[Issue]) -> None:
        if token := self._pen.options.token:
            sized = scenario.physics.changed(token_diameter=token, circle_diameter=token + CIRCLE_MARGIN)
            scenario = scenario.changed(physics=sized)
        physics = scenario.physics
        most = max(
            len(side.tanks) + len(more) for side, more in zip(scenario.sides, scenario.undeployed(), strict=True)
        )
        if source.wants("mission-sheet"):
            self.sheets.append(partial(mission_sheet, self._pen, scenario, self._base, issues))
        if self._first(source, "reference", scenario.rules, physics):
            self.sheets.append(partial(flick_reference, self._pen, scenario))
        if self._first(source, "tiles", physics.circle_diameter, max(most, flick.TANKS_A_COLOUR)):
            self.flick_aids += flick.tiles(physics, most)
        if self._first(source, "rod"):
            self.flick_aids += flick.rods()
        if self._first(source, "flags", physics.token_diameter):
            self.flick_aids += flick.flags(physics)
