"""Changes to a scenario that bring along what the mode needs, so that a designer is never left at a dead end."""

from hulldown_core.documents.blank import SIDE_NAMES, in_every_language
from hulldown_core.documents.flick import FlickScenario, FlickSide, ModeId
from hulldown_core.documents.model import Piece, Spot
from hulldown_core.flick.missions import AREA_DEPTH, area_of, what_is_missing
from hulldown_core.geometry import Shape, along, rectangle
from hulldown_core.text import msg


def with_mode(scenario: FlickScenario, mode: ModeId) -> FlickScenario:
    return _completed(scenario.changed(mission=scenario.mission.changed(type=mode)))


def with_players(scenario: FlickScenario, count: int) -> FlickScenario:
    spare = [name for name in SIDE_NAMES if all(side.id != name for side in scenario.sides)]
    added = [FlickSide(id=name, name=in_every_language(SIDE_NAMES[name]), tanks=()) for name in spare]
    return _completed(scenario.changed(sides=[*scenario.sides, *added][:count]))


def _completed(scenario: FlickScenario) -> FlickScenario:
    if not what_is_missing(scenario):
        return scenario
    if scenario.mission.type == "obstacle-race":
        return _with_goal(scenario)
    return _with_bases(scenario) if scenario.mission.type == "capture-the-flag" else scenario


def _with_goal(scenario: FlickScenario) -> FlickScenario:
    """A strip along the north edge; everyone who still deploys does so along the south."""
    width, depth = scenario.table.width, scenario.table.depth
    name = in_every_language(msg("Finish"))
    goal = Piece(id="finish", name=name, x=width / 2, y=depth - AREA_DEPTH / 2, outline=rectangle(width, AREA_DEPTH))
    sides = [side if side.tanks else side.changed(area=area_of(scenario, 0)) for side in scenario.sides]
    return scenario.changed(mission=scenario.mission.changed(zones=(goal,)), sides=sides)


def _with_bases(scenario: FlickScenario) -> FlickScenario:
    """Half of the players against the rest. Their areas are the territories, and opposite seats have the flags."""
    middle = (scenario.table.width / 2, scenario.table.depth / 2)
    half = (len(scenario.sides) + 1) // 2
    sides: list[FlickSide] = []
    for index, side in enumerate(scenario.sides):
        area = area_of(scenario, index)
        x, y = along(Shape(area).centre, middle, 0.3)
        flag = Spot(x=round(x), y=round(y)) if index % half == 0 else None
        sides.append(side.changed(team="ab"[index // half], territory=area, flag=flag))
    return scenario.changed(sides=sides)
