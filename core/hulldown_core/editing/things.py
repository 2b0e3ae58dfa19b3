"""Everything that can be picked up on a scenario's table, in either game, behind one face."""

from collections.abc import Iterable
from typing import Final, Literal, NamedTuple

from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.scenario import Piece, Spot
from hulldown_core.documents.skirmish import Objective
from hulldown_core.geometry import Point, Polygon, Pose, Shape
from hulldown_core.skirmish.missions import objectives_of
from hulldown_core.text import Name, Text, msg

Kind = Literal["piece", "tank", "objective", "zone", "area", "territory", "flag"]
_OF_A_SIDE: Final = ("area", "territory", "flag")


class Thing(NamedTuple):
    kind: Kind
    key: str  # its own id, or that of its side
    label: Text
    pose: Pose
    outline: Polygon = ()  # where the designer can shape it
    name: Name | None = None
    locked: bool = False

    @property
    def id(self) -> str:
        """The same as its sprite's."""
        return self.key if self.kind in ("piece", "tank") else f"{self.kind}:{self.key}"

    @property
    def nameable(self) -> bool:
        return self.kind in ("piece", "zone", "objective")


def _of_piece(kind: Kind, piece: Piece) -> Thing:
    return Thing(kind, piece.id, piece.label, piece.pose, piece.outline, piece.name, piece.locked)


def around_its_centre(polygon: Polygon) -> tuple[Pose, Polygon]:
    x, y = (round(value, 1) for value in Shape(polygon).centre)
    return Pose(x, y), rounded((px - x, py - y) for px, py in polygon)


def rounded(points: Iterable[Point]) -> Polygon:
    return tuple((round(x, 1), round(y, 1)) for x, y in points)


def things(scenario: Scenario) -> dict[str, Thing]:
    """Back to front."""
    found: list[Thing] = []
    for side in scenario.sides:
        for kind, label in (
            ("area", msg("Deployment: {side}", side=side.label)),
            ("territory", msg("Territory: {team}", team=side.label)),
        ):
            if polygon := getattr(side, _field(scenario, kind), None):
                found.append(
                    Thing("area" if kind == "area" else "territory", side.id, label, *around_its_centre(polygon))
                )
    found += [_of_piece("zone", zone) for zone in scenario.mission.zones]
    found += [_of_piece("piece", piece) for piece in scenario.pieces]
    found += [
        Thing("tank", name, name, tank.pose) for name, tank in scenario.things.items() if not isinstance(tank, Piece)
    ]
    if isinstance(scenario, SkirmishScenario):
        found += [Thing("objective", m.id, m.label, Pose(*m.point), name=m.name) for m in objectives_of(scenario)]
    else:
        flags = ((side, side.flag) for side in scenario.sides if side.flag)
        found += [
            Thing("flag", side.id, msg("Flag: {side}", side=side.label), Pose(*flag.point)) for side, flag in flags
        ]
    return {thing.id: thing for thing in found}


def _field(scenario: Scenario, kind: str) -> str:
    return "zone" if kind == "area" and isinstance(scenario, SkirmishScenario) else kind


def put(scenario: Scenario, thing: Thing) -> Scenario:
    """With the thing as given. A zone, an objective or a side's thing that was not there is added."""
    x, y = rounded([thing.pose.point])[0]
    if thing.kind in _OF_A_SIDE:
        return _with_sides(
            scenario, thing, Spot(x=x, y=y) if thing.kind == "flag" else rounded(thing.pose.place(thing.outline))
        )
    if thing.kind == "tank":
        return scenario.with_thing(thing.key, scenario.things[thing.key].moved_to(thing.pose))
    fields: dict[str, object] = {"id": thing.key, "x": x, "y": y, "name": thing.name}
    if thing.kind != "objective":
        fields |= {"heading": round(thing.pose.heading, 1) % 360, "outline": thing.outline, "locked": thing.locked}
    if thing.kind == "piece":
        old = scenario.things[thing.key]
        return scenario.with_thing(thing.key, old.changed(**{k: v for k, v in fields.items() if getattr(old, k) != v}))
    marks = {mark.id: mark for mark in _marks(scenario, thing)}
    new = (
        marks[thing.key].changed(**fields) if thing.key in marks else {k: v for k, v in fields.items() if v is not None}
    )
    return _with_marks(scenario, thing, [*({**marks, thing.key: new}).values()])


def remove(scenario: Scenario, thing: Thing) -> Scenario:
    if thing.kind in _OF_A_SIDE:
        return _with_sides(scenario, thing, None)
    if thing.kind in ("piece", "tank"):
        return scenario.with_thing(thing.key, None)
    return _with_marks(scenario, thing, [mark for mark in _marks(scenario, thing) if mark.id != thing.key])


def _with_sides(scenario: Scenario, thing: Thing, value: object) -> Scenario:
    change = {_field(scenario, thing.kind): value}
    return scenario.changed(sides=[side.changed(**change) if side.id == thing.key else side for side in scenario.sides])


def _marks(scenario: Scenario, thing: Thing) -> tuple[Piece, ...] | tuple[Objective, ...]:
    return (
        scenario.mission.zones
        if thing.kind == "zone" or isinstance(scenario, FlickScenario)
        else objectives_of(scenario)
    )


def _with_marks(scenario: Scenario, thing: Thing, marks: list[object]) -> Scenario:
    return scenario.changed(mission=scenario.mission.changed(**{f"{thing.kind}s": marks}))
