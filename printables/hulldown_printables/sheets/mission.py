"""The sheet from which a club sets up and plays a scenario of either game."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from typing import NamedTuple

from reportlab.platypus import Flowable

from hulldown_core.art.markers import Livery, liveries
from hulldown_core.art.patterns import lengthways
from hulldown_core.art.scene import Scene
from hulldown_core.checks import Issue
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.flick.briefing import weight
from hulldown_core.games import game_of
from hulldown_core.skirmish.briefing import side_summary
from hulldown_core.skirmish.terrain_placement import PIECES
from hulldown_core.terrain import TerrainKind
from hulldown_core.text import Text, msg
from hulldown_printables.ink import MUTED
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.laying_out import PieceNote, laying_out
from hulldown_printables.sheets.own_pictures import picture_block
from hulldown_printables.sheets.page_frame import MARGIN, Corner
from hulldown_printables.sheets.platoon import forces_table, restrictions_note
from hulldown_printables.sheets.sheet import GUTTER, SQUEEZES, Column, Heading, Sheet, on_one_page, story_height
from hulldown_printables.sheets.table_map import TableMap
from hulldown_printables.sheets.tape import Tape
from hulldown_printables.sheets.terrain_legend import terrain_legend
from hulldown_printables.sheets.tracks import score_tracks

LARGEST_MAP = 114.0
LONG_AND_THIN = 4  # a road drawn as an outline is laid by its ends if it is this many times longer than wide


class _Details(NamedTuple):
    """What only one game's sheet has."""

    forces: list[Flowable]
    notes: dict[str, PieceNote]  # by id
    legend: list[Flowable]


class InBooklet(NamedTuple):
    """What a campaign adds to a mission's sheet."""

    campaign: Text
    number: int
    picture: str | None
    onward: Callable[[Sheet], list[Flowable]]  # where each result leads


class AtTable(NamedTuple):
    """What a round of a campaign adds to a mission's sheet."""

    players: Text
    number: int | None  # of the table, in a club
    rule_changes: Sequence[Text]


def mission_sheet(
    pen: Pen,
    scenario: Scenario,
    base: Catalog,
    issues: Sequence[Issue],
    booklet: InBooklet | None = None,
    at_table: AtTable | None = None,
) -> None:
    if scenario.verdict and scenario.verdict.fingerprint != fingerprint(scenario, base):
        stale = msg("“{name}” has changed since the lab tested it, so its verdict is left out.", name=scenario.name)
        pen.warnings.append(stale)
        scenario = scenario.changed(verdict=None)
    table = game_of(scenario).scene(scenario, base)
    on_one_page(pen, partial(_compose, scenario, table, base, issues, booklet, at_table))


def _compose(
    scenario: Scenario,
    table: Scene,
    base: Catalog,
    issues: Sequence[Issue],
    booklet: InBooklet | None,
    at_table: AtTable | None,
    pen: Pen,
    squeeze: float,
) -> None:
    """The map, with the briefing and the terms beside it; the rest follows in two columns."""
    game = game_of(scenario)
    title = scenario.name or msg("Mission")
    setting: Text = game.name
    corner = None
    if booklet:
        setting, corner = booklet.campaign, Corner(str(booklet.number), msg("Mission"))
    if at_table:
        setting, corner = at_table.players, Corner(str(at_table.number), msg("Table")) if at_table.number else None
    subtitle = msg("{a} · {b}", a=setting, b=game.mission_type(scenario).name)
    sheet = Sheet(pen, title, subtitle, game.credit, issues, squeeze, corner=corner, bound=bool(booklet))
    if isinstance(scenario, SkirmishScenario):
        details = _skirmish_details(sheet, scenario, base, in_campaign=bool(booklet or at_table))
    else:
        details = _flick_details(scenario)

    tape = Tape(table, pen.options.unit, pen.options.exact_figures)
    table_map = TableMap(table, tape, LARGEST_MAP * squeeze)
    if not pen.dry:
        table_map.draw(pen, MARGIN, sheet.top)
    below_map = sheet.top - max(table_map.height, 60)
    beside_map = Column(
        MARGIN + table_map.width + GUTTER, sheet.top, sheet.width - table_map.width - GUTTER, below_map + 2
    )
    left, right = sheet.columns(below_map)

    story = sheet.preamble()
    if at_table:
        story += sheet.announcement(at_table.rule_changes)
    if booklet:
        story += picture_block(pen, booklet.picture, title, beside_map.width, 42 * squeeze)
    story = sheet.flow([*story, *_briefing(sheet, scenario)], [beside_map])
    story += details.forces
    story += sheet.section(msg("What you need"), [msg("{sentences: }", sentences=game.needs(scenario))], bullet=None)
    story += sheet.section(msg("Set-up"), game.set_up(scenario))
    story += sheet.section(msg("House rules"), game.changed_rules(scenario))
    layout = laying_out(sheet, table, tape, details.notes)
    onward = booklet.onward(sheet) if booklet else []

    # The measurements start the right column, unless they and what follows them are too long for it.
    for before, lists in (([], layout + details.legend + onward), (details.legend, layout + onward)):
        if story_height(lists, right.width) <= right.top - right.bottom:
            sheet.finish([*sheet.flow(story + before, [left]), *lists], [right], columns_overleaf=2)
            return
    sheet.finish(story + details.legend + layout + onward, [left, right], columns_overleaf=2)


def _briefing(sheet: Sheet, scenario: Scenario) -> list[Flowable]:
    game = game_of(scenario)
    return [
        *sheet.section(msg("Briefing"), [scenario.briefing], bullet=None),
        *sheet.section(msg("Victory"), game.terms(scenario)),
        *sheet.section(msg("Special rules (not simulated)"), [scenario.mission.special_rules or ""], bullet=None),
        *score_tracks(sheet.pen, game.tracks(scenario), _liveries(scenario)),
        *sheet.section(msg("Balance"), [scenario.verdict.text if scenario.verdict else ""], bullet=None),
    ]


def _liveries(scenario: Scenario) -> list[Livery]:
    return liveries([side.id for side in scenario.sides])


def _skirmish_details(sheet: Sheet, scenario: SkirmishScenario, base: Catalog, in_campaign: bool) -> _Details:
    pen = sheet.pen
    catalog = base.under(scenario.catalog)
    forces: list[Flowable] = []
    for index, (side, livery) in enumerate(zip(scenario.sides, _liveries(scenario), strict=True)):
        name = msg("{symbol} {name}", symbol=livery.symbol, name=side.label)
        if side.platoon.player and in_campaign:
            name = msg("{a} · {b}", a=name, b=side.platoon.player)
        room = 16 + 7 * sheet.squeeze * min(len(side.platoon.tanks), 5)
        forces.append(Heading(pen, name, livery.colour, room))
        forces.append(pen.paragraph(side_summary(scenario, index, catalog, in_campaign), sheet.body_size, MUTED))
        forces += restrictions_note(sheet, side.platoon.restrictions, catalog)
        if scenario.sample_tanks(side):
            sample = msg("A lone player faces this platoon:") if in_campaign else msg("A sample platoon:")
            forces.append(pen.paragraph(sample, sheet.body_size, MUTED))
        if side.platoon.tanks:
            forces.append(forces_table(sheet, side.platoon, catalog))
    kinds = [piece.kind_in(catalog) for piece in scenario.terrain]
    notes = {piece.id: _note(piece, kind) for piece, kind in zip(scenario.terrain, kinds, strict=True)}
    legend = terrain_legend(sheet, [*kinds, *(PIECES if scenario.players_place_terrain else ())])
    # The quick reference has the same rules, so they are the first thing to give way.
    return _Details(forces, notes, legend if sheet.squeeze > SQUEEZES[-1] else [])


def _note(piece: Terrain, kind: TerrainKind) -> PieceNote:
    if piece.line and piece.width:
        return PieceNote(kind.name, piece.pose.place(piece.line), piece.width)
    if kind.line and len(piece.outline) == 4:
        ends, width = lengthways(piece.shape.points)
        if dist(*ends) >= LONG_AND_THIN * width:
            return PieceNote(kind.name, tuple(sorted(ends)), width)
    return PieceNote(kind.name)


def _flick_details(scenario: FlickScenario) -> _Details:
    notes = {piece.id: PieceNote(weight(piece.mass)) for piece in scenario.scenery}
    return _Details(forces=[], notes=notes, legend=[])
