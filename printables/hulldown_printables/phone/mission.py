"""A mission on the page, and its quick reference."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple

from markupsafe import Markup

from hulldown_core.art.markers import Livery, liveries
from hulldown_core.art.paths import Drawing
from hulldown_core.checks import Issue
from hulldown_core.checks.restrictions import restriction_terms
from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.scenario import GameId
from hulldown_core.games import game_of
from hulldown_core.match.briefing import Track
from hulldown_core.skirmish.briefing import side_summary
from hulldown_core.skirmish.terrain_placement import PIECES
from hulldown_core.terrain import TerrainKind
from hulldown_core.text import Message, Text, msg
from hulldown_printables.built_tanks import fault_in, scenario_tanks
from hulldown_printables.phone.forces import CardPainter, ForceView
from hulldown_printables.phone.svg_pen import SvgPen
from hulldown_printables.phone.table_map import MapView, map_view
from hulldown_printables.quick_reference import QuickReference, RuleTopic
from hulldown_printables.sheets.terrain_legend import terrain_sample

DIAGRAM_SIZE: Final = (100, 50)
SAMPLE_SIZE: Final = (24, 11)


class PictureView(NamedTuple):
    """A drawing, and what is said beside it."""

    svg: Markup
    caption: Text
    text: Text = ""


class TrackView(NamedTuple):
    """Boxes to tap, for turns or points."""

    key: str
    name: Text
    track: Track


class MissionView(NamedTuple):
    """All that its sheet says, but for the measurements."""

    scenario: Scenario
    kind: Message
    map: MapView
    legend: list[PictureView]
    aims: list[RuleTopic]
    tracks: list[TrackView]
    preparation: list[RuleTopic]
    forces: list[ForceView]


class ReferenceView(NamedTuple):
    """A quick reference."""

    diagrams: list[PictureView]
    topics: list[RuleTopic]


def mission_view(
    painter: CardPainter,
    scenario: Scenario,
    base: Catalog,
    issues: list[Issue],
    rosters: Collection[int] | None = None,
) -> MissionView:
    """In a campaign, `rosters` are the sides that players bring their own tanks to."""
    pen, game = painter.pen, game_of(scenario)
    catalog = catalog_for(scenario, base)
    kinds, forces = _OWN_PARTS[scenario.game](painter, scenario, catalog, issues, rosters)
    aims = [
        RuleTopic(msg("How to win"), game.terms(scenario)),
        RuleTopic(msg("Special rules (not simulated)"), list(filter(None, [scenario.mission.special_rules]))),
        RuleTopic(msg("House rules"), game.changed_rules(scenario)),
    ]
    sides = liveries([side.id for side in scenario.sides])
    tracks = [
        TrackView(painter.key("track", place), _track_name(track, sides), track)
        for place, track in enumerate(game.tracks(scenario))
    ]
    return MissionView(
        scenario,
        game.mission_type(scenario).name,
        map_view(pen, game.scene(scenario, base), fault_in(issues)),
        _legend(pen, kinds),
        aims,
        tracks,
        [RuleTopic(msg("Set-up"), game.set_up(scenario)), RuleTopic(msg("What you need"), game.needs(scenario))],
        forces,
    )


def _track_name(track: Track, sides: Sequence[Livery]) -> Text:
    return (
        track.name if track.side is None else msg("{symbol} {name}", symbol=sides[track.side].symbol, name=track.name)
    )


def _skirmish_parts(
    painter: CardPainter,
    scenario: SkirmishScenario,
    catalog: Catalog,
    issues: list[Issue],
    rosters: Collection[int] | None,
) -> tuple[list[TerrainKind], list[ForceView]]:
    forces: list[ForceView] = []
    for index, (side, livery) in enumerate(zip(scenario.sides, liveries([s.id for s in scenario.sides]), strict=True)):
        summary: list[Text] = [side_summary(scenario, index, catalog, in_campaign=rosters is not None)]
        if index in (rosters or ()):
            fielded = scenario.lent_tanks(side)
        else:
            fielded = list(side.platoon.tanks)
            summary += platoon_summary(side.platoon, catalog)
            if scenario.sample_tanks(side):
                summary.append(msg("A sample platoon:"))
        fault = fault_in([issue for issue in issues if issue.side in (index, None)])
        tanks = scenario_tanks(scenario, index, catalog, fault)
        views = [painter.tank(built) for built in tanks if built.entry in fielded]
        title = msg("{symbol} {name}", symbol=livery.symbol, name=side.label)
        forces.append(ForceView(title, livery.colour, summary, (), views))
    kinds = [piece.kind_in(catalog) for piece in scenario.terrain]
    return [*kinds, *(PIECES if scenario.players_place_terrain else ())], forces


# The terrain on each game's table, and the forces that come with it.
_OWN_PARTS: Final[dict[GameId, Callable[..., tuple[list[TerrainKind], list[ForceView]]]]] = {
    "skirmish": _skirmish_parts,
    "flick": lambda *_: ([], []),
}


def platoon_summary(platoon: Platoon, catalog: Catalog) -> list[Text]:
    lines: list[Text] = [msg("{points} of {limit} points", points=platoon.points(catalog), limit=platoon.limit)]
    if terms := restriction_terms(platoon.restrictions, catalog):
        lines.append(msg("{name}: {rule}", name=msg("Restrictions"), rule=msg("{parts:;}", parts=terms)))
    return lines


def _legend(pen: SvgPen, kinds: Iterable[TerrainKind]) -> list[PictureView]:
    distinct = {pen.words(kind.name) + kind.id: kind for kind in kinds}.values()
    return [
        PictureView(_fitted(pen, terrain_sample(kind), SAMPLE_SIZE, kind.name), kind.name, kind.rules)
        for kind in distinct
    ]


def reference_view(pen: SvgPen, rules: QuickReference) -> ReferenceView:
    diagrams = [PictureView(_fitted(pen, drawing, DIAGRAM_SIZE, name), name) for name, drawing in rules.diagrams]
    return ReferenceView(diagrams, rules.turn + rules.lists)


def _fitted(pen: SvgPen, drawing: Drawing, size: tuple[float, float], name: Text) -> Markup:
    width, height = size
    return pen.picture(size, name, partial(pen.stamp_within, drawing, (width / 2, height / 2), width - 2, height - 2))
