"""From files and the parts wanted of them to sheets, cards and cut-outs. What two files share is gathered once."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from hulldown_core.campaign.announcement import opponents_words
from hulldown_core.campaign.battles import battle_of
from hulldown_core.campaign.checks import check
from hulldown_core.campaign.history import history
from hulldown_core.campaign.rule_changes import rule_changes
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign, CatalogFile, FlickScenario, PlatoonFile, Scenario, SkirmishScenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.flick import Physics
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.missions import objectives_of
from hulldown_core.text import Message, Text, msg
from hulldown_printables import contents
from hulldown_printables.aids import flick, skirmish
from hulldown_printables.aids.templates import templates
from hulldown_printables.built_tanks import BuiltTank, fault_in, platoon_tanks, scenario_tanks
from hulldown_printables.cards.face import PrintedCard
from hulldown_printables.cards.tank import plain_tank_cards, tank_cards
from hulldown_printables.cards.upgrade import critical_cards, upgrade_cards
from hulldown_printables.contents import PART_NAMES, Part, PrintSource, WithCards
from hulldown_printables.pages.imposition import DeckCard
from hulldown_printables.pages.nesting import Cutout
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.booklet import booklet
from hulldown_printables.sheets.mission import AtTable, mission_sheet
from hulldown_printables.sheets.platoon import platoon_sheet
from hulldown_printables.sheets.reference import flick_reference, skirmish_reference
from hulldown_printables.sheets.round import round_sheet, table_sheet
from hulldown_printables.tonight import table_shares

CIRCLE_MARGIN = Physics().circle_diameter - Physics().token_diameter


class PackItems:
    """All that goes into a pack, gathered from its files before any of it is drawn."""

    def __init__(self, pen: Pen, base: Catalog, at_table: AtTable | None = None) -> None:
        self._pen, self._base, self._at_table = pen, base, at_table
        self.heading: Text = ""  # of its pages of cut-outs
        self.tables: list[PackItems] = []  # those of a campaign's round, each of which has pages of its own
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
        return (
            len(self.sheets)
            + sum(map(len, self.cards.values()))
            + len(cutouts)
            + sum(table.count for table in self.tables)
        )

    def decks(self) -> list[DeckCard]:
        """Every card, table by table."""
        return [card for items in (self, *self.tables) for card in items.own_decks()]

    def own_decks(self) -> list[DeckCard]:
        """Those that are for no one table, deck by deck."""
        return [DeckCard(name, card) for part, name in PART_NAMES.items() for card in self.cards[part]]

    def add(self, source: PrintSource) -> Iterator[float]:
        """Yields the fraction done."""
        yield 0
        design = source.design
        issues = check(design, self._base)
        if fault := fault_in(issues):
            name = self.heading or design.name or msg("Untitled")
            if not self._at_table:  # where the pages of cut-outs are the legal player's too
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
        past = history(campaign, self._base)
        run = past.now
        table_parts = source.asked_for - contents.BOOKLET
        shares = table_shares(source, past) if table_parts else []
        # With no booklet to be bound in, the forms go to their tables.
        forms_at_tables = bool(shares) and source.asked_for & contents.BOOKLET <= contents.FORMS
        if not forms_at_tables:
            self.sheets += booklet(self._pen, source, past, self._base, issues)
        if source.wants("round-sheet") and run.is_a_club:
            self.sheets.append(partial(round_sheet, self._pen, past, shares, source, issues))
        for done, share in enumerate(shares):
            number = share.table.number if run.is_a_club else None
            at_table = AtTable(opponents_words(run, share.table.players), number, rule_changes(run))
            items = PackItems(self._pen, self._base, at_table)
            items.heading = share.heading
            if forms_at_tables and any(map(source.wants, contents.FORMS)):
                items.sheets.append(partial(table_sheet, self._pen, past, share, source, issues))
            self.tables.append(items)
            for fraction in items.add(share.source):
                yield (done + fraction) / len(shares)
        if table_parts and run.mission and not run.rosters:
            yield from self.add(source._replace(design=battle_of(run, ()).scenario, parts=table_parts))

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
            self.skirmish_aids += skirmish.tank_markers(tanks)

    def _add_skirmish(self, source: PrintSource, scenario: SkirmishScenario, issues: list[Issue]) -> Iterator[float]:
        catalog = catalog_for(scenario, self._base)
        tanks: list[BuiltTank] = []
        for side in range(len(scenario.sides)):
            fault = fault_in(self._of_side(issues, side))
            tanks += scenario_tanks(scenario, side, catalog, fault, source.owner)
        self._add_mission_sheet(source, scenario, issues)
        yield from self._add_forces(source, scenario, tanks, scenario.rules, issues)
        if source.wants("markers"):
            self.skirmish_aids += skirmish.objective_markers(objectives_of(scenario))
            self.skirmish_aids += skirmish.tank_markers(tanks)
        self.templates += templates(self._pen, source, scenario, self._base)

    def _of_side(self, issues: list[Issue], side: int) -> list[Issue]:
        """No side answers for its opponent's list, nor a campaign's player for the table."""
        return [issue for issue in issues if issue.side == side or (issue.side is None and not self._at_table)]

    def _add_mission_sheet(self, source: PrintSource, scenario: Scenario, issues: list[Issue]) -> None:
        if source.wants("mission-sheet"):
            self.sheets.append(partial(mission_sheet, self._pen, scenario, self._base, issues, at_table=self._at_table))

    def _add_flick(self, source: PrintSource, scenario: FlickScenario, issues: list[Issue]) -> None:
        if token := self._pen.options.token:
            sized = scenario.physics.changed(token_diameter=token, circle_diameter=token + CIRCLE_MARGIN)
            scenario = scenario.changed(physics=sized)
        physics = scenario.physics
        tiles_per_colour = flick.tiles_per_colour(scenario)
        self._add_mission_sheet(source, scenario, issues)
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
            for side, platoon in enumerate(design.platoons):
                own = [built for built in tanks if built.platoon is platoon]
                self.sheets.append(partial(platoon_sheet, pen, platoon, own, catalog, self._of_side(issues, side)))
        if self._first_to_want(source, "reference", rules, catalog.criticals, catalog.terrain):
            self.sheets.append(partial(skirmish_reference, pen, rules, catalog))
        if self._first_to_want(source, "arrows", rules.arrow_shaft, rules.arrow_length):
            self.skirmish_aids += skirmish.arrows(pen, rules)
        for done, built in enumerate(tanks):
            self._add_tank(source, built)
            yield done / len(tanks)
        yield from self._add_plain_cards(source, design, rules, None if self._at_table else fault_in(issues))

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
