"""What is wrong with a table."""

from collections.abc import Iterator, Sequence
from math import floor

from hulldown_core.checks.issue import Issue
from hulldown_core.documents import FlickScenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import Table
from hulldown_core.flick import position as flick
from hulldown_core.flick.missions import what_is_missing
from hulldown_core.geometry import EPSILON, Shape, gap, overlap
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.ground import Feature
from hulldown_core.text import msg

SMALLEST_FLICK_TABLE = 700


def skirmish_issues(scenario: SkirmishScenario, base: Catalog) -> list[Issue]:
    position = position_of(scenario, base)
    tanks = [tank.footprint for tank in position.active]
    marks = [
        Feature(f"objective:{mark.id}", mark.name or mark.id, "objective", Shape((mark.point,)))
        for mark in scenario.mission.objectives or ()
    ]
    catalog = base.under(scenario.catalog)
    unknown = [
        Issue("unknown-card", msg("{tank}: the critical deck has no card “{id}”.", tank=tank, id=name), (tank,))
        for side in scenario.sides
        for tank, placement in side.placed.items()
        for name in placement.criticals
        if catalog.critical(name) is None
    ]
    return [
        *unknown,
        *_off_table([*position.ground.features, *tanks, *marks], scenario.table),
        *_overlaps(tanks, position.ground.impassable),
        *_too_close(position.ground.features, scenario.table, scenario.rules.terrain_gap),
    ]


def flick_issues(scenario: FlickScenario) -> list[Issue]:
    position, table = flick.position_of(scenario), scenario.table
    tanks = [Feature(tank.id, tank.id, "tank", tank.shape) for tank in position.active]
    scenery = [Feature(thing.id, thing.label, "scenery", thing.shape) for thing in position.scenery]
    flags = [
        Feature(f"flag:{scenario.sides[flag.side].id}", position.label(flag.id), "flag", Shape((flag.spot,)))
        for flag in position.flags
    ]
    issues = [*_off_table([*scenery, *tanks, *flags], table), *_overlaps(tanks, scenery)]
    issues += [Issue("mission-incomplete", missing) for missing in what_is_missing(scenario)]
    for index, side in enumerate(scenario.sides):
        if all(tank.side != index for tank in position.tanks):
            issues.append(
                Issue("no-tanks", msg("{side} needs at least one tank before the game can start.", side=side.label))
            )
    if min(table.width, table.depth) < SMALLEST_FLICK_TABLE:
        issues.append(
            Issue(
                "table-too-small",
                msg("The table should be at least {size:length} each way.", size=SMALLEST_FLICK_TABLE),
            )
        )
    return issues


def _off_table(features: Sequence[Feature], table: Table) -> Iterator[Issue]:
    for feature in features:
        if not feature.shape.is_on(table.width, table.depth):
            yield Issue("off-table", msg("{name:cap}: past the edge of the table.", name=feature.label), (feature.id,))


def _overlaps(tanks: Sequence[Feature], obstacles: Sequence[Feature]) -> Iterator[Issue]:
    for a, b in _neighbours([*tanks, *obstacles], 0):
        if "tank" in (a.kind, b.kind) and overlap(a.shape, b.shape):
            yield Issue("tank-overlap", msg("{a} overlaps {b}.", a=a.label, b=b.label), (a.id, b.id))


def _too_close(features: Sequence[Feature], table: Table, least: float) -> Iterator[Issue]:
    pieces = [feature for feature in features if feature.kind != "road"]
    for piece in pieces:
        margin = max(0.0, piece.shape.margin_on(table.width, table.depth))
        if margin < least - EPSILON:
            words = msg(
                "{name}: only {gap:length} from the edge, and the rule is {least:length}.",
                name=piece.label,
                gap=floor(margin + EPSILON),
                least=least,
            )
            yield Issue("terrain-too-close", words, (piece.id,))
    for a, b in _neighbours(pieces, least):
        if (apart := gap(a.shape, b.shape)) < least - EPSILON:
            words = msg(
                "{a} and {b} are only {gap:length} apart, and the rule is {least:length}.",
                a=a.label,
                b=b.label,
                gap=floor(apart + EPSILON),
                least=least,
            )
            yield Issue("terrain-too-close", words, (a.id, b.id))


def _neighbours(features: Sequence[Feature], margin: float) -> list[tuple[Feature, Feature]]:
    """The pairs whose bounds are within the margin, in the order given. A sweep from the west finds them."""
    eastwards = sorted(range(len(features)), key=lambda index: features[index].shape.west)
    pairs: list[tuple[int, int]] = []
    within_reach: list[int] = []
    for index in eastwards:
        shape = features[index].shape
        within_reach = [other for other in within_reach if features[other].shape.east + margin >= shape.west]
        pairs += [(min(index, o), max(index, o)) for o in within_reach if shape.near(features[o].shape, margin)]
        within_reach.append(index)
    return [(features[a], features[b]) for a, b in sorted(pairs)]
