"""The sheet from which a club sets up and plays a scenario of either game."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from hulldown_core.art.scene import Scene
from hulldown_core.checks import Issue
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.flick import briefing as flick_briefing
from hulldown_core.flick import game as flick_game
from hulldown_core.flick import missions as flick_missions
from hulldown_core.flick import scene as flick_scene
from hulldown_core.flick.modes import mode_of
from hulldown_core.games import FLICK, SKIRMISH
from hulldown_core.skirmish import briefing, game, missions, scene, wording
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Text, msg
from hulldown_printables.ink import MUTED
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.platoon import breakdown
from hulldown_printables.sheets.sheet import GUTTER, MARGIN, Column, Heading, Row, Sheet, on_one_page
from hulldown_printables.sheets.table_map import draw_map, farthest_corners, landmarks, map_size, measured
from hulldown_printables.sheets.tracks import track_figures

LARGEST_MAP = 117.0


def mission_sheet(pen: Pen, scenario: Scenario, base: Catalog, issues: Sequence[Issue], place: Text = "") -> None:
    """`place` is its place in a campaign, if it has one."""
    if scenario.verdict and scenario.verdict.fingerprint != fingerprint(scenario, base):
        stale = msg("“{name}” has changed since the lab tested it, so its verdict is left out.", name=scenario.name)
        pen.warnings.append(stale)
        scenario = scenario.changed(verdict=None)
    if isinstance(scenario, FlickScenario):
        on_one_page(pen, lambda pen, squeeze: _flick(pen, scenario, issues, place, squeeze))
    else:
        on_one_page(pen, lambda pen, squeeze: _skirmish(pen, scenario, base, issues, place, squeeze))


def _skirmish(
    pen: Pen, scenario: SkirmishScenario, base: Catalog, issues: Sequence[Issue], place: Text, squeeze: float
) -> None:
    subtitle = msg("{a} · {b}", a=place or msg("Skirmish game"), b=mission_type_of(scenario).name)
    sheet = Sheet(pen, scenario.name or msg("Mission"), subtitle, SKIRMISH.credit, issues, squeeze)
    position, catalog = game.position_of(scenario, base), base.under(scenario.catalog)
    liveries = scene.side_liveries(position)
    tracks = track_figures(pen, briefing.tracks(scenario), liveries)
    story: list[Flowable] = []
    for index, (side, livery) in enumerate(zip(scenario.sides, liveries, strict=True)):
        story += [
            Heading(pen, msg("{symbol} {name}", symbol=livery.symbol, name=side.label), livery.colour),
            pen.paragraph(briefing.side_summary(scenario, index, catalog, bool(place)), sheet.body, MUTED),
        ]
        if side.platoon.tanks:
            story.append(breakdown(sheet, side.platoon, catalog, sheet.half))
    story += sheet.section(msg("What you need"), briefing.needs(scenario))
    story += sheet.section(msg("Set-up"), briefing.set_up(scenario))
    story += sheet.section(msg("House rules"), wording.changed_rules(scenario.rules))
    kinds: dict[str, Text] = {piece.id: TERRAIN_KINDS[piece.kind].name for piece in scenario.terrain}
    used = dict.fromkeys(piece.kind for piece in scenario.terrain)
    legend = [
        pen.paragraph(TERRAIN_KINDS[k].rules, sheet.small, lead=msg("{name}:", name=TERRAIN_KINDS[k].name))
        for k in used
    ]
    _compose(sheet, scenario, scene.scene_of(position), missions.terms(scenario), tracks, story, kinds, legend)


def _flick(pen: Pen, scenario: FlickScenario, issues: Sequence[Issue], place: Text, squeeze: float) -> None:
    subtitle = msg("{a} · {b}", a=place or msg("Flick game"), b=mode_of(scenario).name)
    sheet = Sheet(pen, scenario.name or msg("Mission"), subtitle, FLICK.credit, issues, squeeze)
    position = flick_game.position_of(scenario)
    tracks = track_figures(pen, flick_briefing.tracks(scenario), flick_scene.side_liveries(position))
    story = [
        *sheet.section(msg("What you need"), flick_briefing.needs(scenario)),
        *sheet.section(msg("Set-up"), flick_briefing.set_up(scenario)),
        *sheet.section(msg("House rules"), flick_missions.changed_rules(scenario)),
    ]
    kinds: dict[str, Text] = {piece.id: flick_briefing.weight(piece.mass) for piece in scenario.scenery}
    _compose(sheet, scenario, flick_scene.scene_of(position), flick_missions.terms(scenario), tracks, story, kinds, [])


def _compose(
    sheet: Sheet,
    scenario: Scenario,
    table: Scene,
    terms: Sequence[Text],
    tracks: list[Flowable],
    story: list[Flowable],
    kinds: dict[str, Text],
    legend: Sequence[Flowable],
) -> None:
    """The map, with the briefing and the terms beside it; the rest follows in two columns."""
    ratio, width, height = map_size(table, LARGEST_MAP * sheet.squeeze)
    if not sheet.pen.dry:
        draw_map(sheet.pen, table, MARGIN, sheet.top, ratio)
    width, below = max(width, 90), sheet.top - max(height, 60)
    lead = [
        *sheet.faults(),
        *sheet.section(msg("Briefing"), [scenario.briefing], bullet=None),
        *sheet.section(msg("Victory"), terms),
        *sheet.section(msg("Special rules (not simulated)"), [scenario.mission.special_rules or ""], bullet=None),
        *sheet.section(msg("Balance"), [scenario.verdict.text] if scenario.verdict else [], bullet=None),
        *tracks,
    ]
    overflow = sheet.flow(lead, [Column(MARGIN + width + GUTTER, sheet.top, sheet.width - width - GUTTER, below + 2)])
    left, right = sheet.columns(below)
    rest = [*sheet.flow([*overflow, *story], [left]), *_layout(sheet, table, kinds), *legend]
    sheet.finish(rest, [right], columns_overleaf=2)


def _layout(sheet: Sheet, table: Scene, kinds: dict[str, Text]) -> list[Flowable]:
    pen = sheet.pen
    rows: list[Row] = []
    for number, sprite, points in landmarks(table):
        kind = kinds.get(sprite.id)
        name = msg("{name} ({kind})", name=sprite.label, kind=kind) if kind else sprite.label
        places: Row = [pen.paragraph(measured(point, table), sheet.small) for point in points]
        places += [""] * (2 - len(places))
        rows.append([pen.paragraph("", sheet.small, lead=str(number)), pen.paragraph(name, sheet.small), *places])
    for area in table.areas:
        corners = [pen.paragraph(measured(point, table), sheet.small) for point in farthest_corners(area.outline)]
        rows.append([pen.paragraph("▭", sheet.small, area.colour), pen.paragraph(area.label, sheet.small), *corners])
    if not rows:
        return []
    key = msg(
        "Centimetres from the nearest edges to corners a and b, to a tank's front corners (left, then right),"
        " to a marker's centre, or to a zone's opposite corners."
    )
    return [
        Heading(pen, msg("Laying out the table")),
        pen.paragraph(key, sheet.small, MUTED),
        sheet.table(rows, [5.5, sheet.half - 49.5, 22, 22]),
    ]
