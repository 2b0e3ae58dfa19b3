"""The sheet from which a club sets up and plays a scenario of either game."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from reportlab.platypus import Flowable

from hulldown_core.art.markers import Livery, liveries
from hulldown_core.art.scene import Scene
from hulldown_core.checks import Issue
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.flick.briefing import weight
from hulldown_core.games import game_of
from hulldown_core.geometry import Point
from hulldown_core.skirmish.briefing import side_summary
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Text, msg
from hulldown_printables.ink import MUTED
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.platoon import points_table
from hulldown_printables.sheets.sheet import GUTTER, MARGIN, Column, Heading, Sheet, on_one_page
from hulldown_printables.sheets.table import Row
from hulldown_printables.sheets.table_map import TableMap, farthest_corners, from_nearest_edges, landmarks
from hulldown_printables.sheets.tracks import score_tracks

LARGEST_MAP = 117.0


class _Details(NamedTuple):
    """What only one game's sheet has."""

    forces: list[Flowable]
    piece_kinds: dict[str, Text]  # by id, what follows a piece's name
    legend: list[Flowable]


def mission_sheet(pen: Pen, scenario: Scenario, base: Catalog, issues: Sequence[Issue], place: Text = "") -> None:
    """`place` is its place in a campaign, if it has one."""
    if scenario.verdict and scenario.verdict.fingerprint != fingerprint(scenario, base):
        stale = msg("“{name}” has changed since the lab tested it, so its verdict is left out.", name=scenario.name)
        pen.warnings.append(stale)
        scenario = scenario.changed(verdict=None)
    on_one_page(pen, partial(_compose, scenario, base, issues, place))


def _compose(scenario: Scenario, base: Catalog, issues: Sequence[Issue], place: Text, pen: Pen, squeeze: float) -> None:
    """The map, with the briefing and the terms beside it; the rest follows in two columns."""
    game = game_of(scenario)
    subtitle = msg("{a} · {b}", a=place or game.name, b=game.mission_type(scenario).name)
    sheet = Sheet(pen, scenario.name or msg("Mission"), subtitle, game.credit, issues, squeeze)
    if isinstance(scenario, SkirmishScenario):
        details = _skirmish_details(sheet, scenario, base, in_campaign=bool(place))
    else:
        details = _flick_details(scenario)

    table = game.scene(scenario, base)
    table_map = TableMap(table, LARGEST_MAP * squeeze)
    if not pen.dry:
        table_map.draw(pen, MARGIN, sheet.top)
    below_map = sheet.top - max(table_map.height, 60)
    beside_map = Column(
        MARGIN + table_map.width + GUTTER, sheet.top, sheet.width - table_map.width - GUTTER, below_map + 2
    )
    left, right = sheet.columns(below_map)

    story = sheet.flow(_briefing(sheet, scenario), [beside_map])
    story += details.forces
    story += sheet.section(msg("What you need"), game.needs(scenario))
    story += sheet.section(msg("Set-up"), game.set_up(scenario))
    story += sheet.section(msg("House rules"), game.changed_rules(scenario))
    story = sheet.flow(story, [left])
    story += _measurements(sheet, table, details.piece_kinds)
    story += details.legend
    sheet.finish(story, [right], columns_overleaf=2)


def _liveries(scenario: Scenario) -> list[Livery]:
    return liveries([side.id for side in scenario.sides])


def _briefing(sheet: Sheet, scenario: Scenario) -> list[Flowable]:
    game = game_of(scenario)
    verdict = scenario.verdict.text if scenario.verdict else ""
    return [
        *sheet.preamble(),
        *sheet.section(msg("Briefing"), [scenario.briefing], bullet=None),
        *sheet.section(msg("Victory"), game.terms(scenario)),
        *sheet.section(msg("Special rules (not simulated)"), [scenario.mission.special_rules or ""], bullet=None),
        *sheet.section(msg("Balance"), [verdict], bullet=None),
        *score_tracks(sheet.pen, game.tracks(scenario), _liveries(scenario)),
    ]


def _skirmish_details(sheet: Sheet, scenario: SkirmishScenario, base: Catalog, in_campaign: bool) -> _Details:
    pen = sheet.pen
    catalog = base.under(scenario.catalog)
    forces: list[Flowable] = []
    for index, (side, livery) in enumerate(zip(scenario.sides, _liveries(scenario), strict=True)):
        forces.append(Heading(pen, msg("{symbol} {name}", symbol=livery.symbol, name=side.label), livery.colour))
        forces.append(pen.paragraph(side_summary(scenario, index, catalog, in_campaign), sheet.body_size, MUTED))
        if side.platoon.tanks:
            forces.append(points_table(sheet, side.platoon, catalog, sheet.column_width))
    piece_kinds: dict[str, Text] = {piece.id: TERRAIN_KINDS[piece.kind].name for piece in scenario.terrain}
    used = {piece.kind: TERRAIN_KINDS[piece.kind] for piece in scenario.terrain}
    legend: list[Flowable] = [
        pen.paragraph(kind.rules, sheet.small_size, lead=msg("{name}:", name=kind.name)) for kind in used.values()
    ]
    return _Details(forces, piece_kinds, legend)


def _flick_details(scenario: FlickScenario) -> _Details:
    return _Details(forces=[], piece_kinds={piece.id: weight(piece.mass) for piece in scenario.scenery}, legend=[])


def _measurements(sheet: Sheet, table: Scene, piece_kinds: dict[str, Text]) -> list[Flowable]:
    """A row for each thing and each zone, from which to lay out the table with a tape."""
    cell = partial(sheet.pen.paragraph, size=sheet.small_size)

    def two_cells(points: Sequence[Point]) -> Row:
        cells: Row = [cell(from_nearest_edges(point, table)) for point in points]
        return cells if len(cells) == 2 else [*cells, ""]

    rows: list[Row] = []
    for number, sprite, points in landmarks(table):
        kind = piece_kinds.get(sprite.id)
        name = msg("{name} ({kind})", name=sprite.label, kind=kind) if kind else sprite.label
        rows.append([cell("", lead=str(number)), cell(name), *two_cells(points)])
    for area in table.areas:
        rows.append([cell("▭", colour=area.colour), cell(area.label), *two_cells(farthest_corners(area.outline))])
    if not rows:
        return []
    key = msg(
        "Centimetres from the nearest edges to corners a and b, to a tank's front corners (left, then right),"
        " to a marker's centre, or to a zone's opposite corners."
    )
    return [
        Heading(sheet.pen, msg("Laying out the table")),
        cell(key, colour=MUTED),
        sheet.table(rows, [5.5, sheet.column_width - 49.5, 22, 22]),
    ]
