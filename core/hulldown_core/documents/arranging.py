"""Moving, adding and removing the things on a scenario's table, in either game. Each goes by its id."""

from typing import TypeVar

from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.model import Piece, Posed

P = TypeVar("P", bound=Posed)


def pieces_of(scenario: Scenario) -> tuple[Piece, ...]:
    return scenario.terrain if isinstance(scenario, SkirmishScenario) else scenario.scenery


def things_on(scenario: Scenario) -> dict[str, Posed]:
    """Pieces and placed tanks."""
    things: dict[str, Posed] = {piece.id: piece for piece in pieces_of(scenario)}
    if isinstance(scenario, SkirmishScenario):
        return things | {tank: placement for side in scenario.sides for tank, placement in side.placed.items()}
    return things | {tile.id: tile for tile in scenario.tiles}


def with_piece(scenario: Scenario, piece: Piece) -> Scenario:
    return scenario.changed(**{_field(scenario): (*pieces_of(scenario), piece)})


def with_thing(scenario: Scenario, name: str, thing: Posed | None) -> Scenario:
    """With the thing of that id replaced, or with None, taken off the table."""

    def replaced(old: dict[str, P]) -> dict[str, Posed]:
        return {key: new for key, value in old.items() if (new := thing if key == name else value)}

    pieces = {piece.id: piece for piece in pieces_of(scenario)}
    if name in pieces:
        changes: dict[str, object] = {_field(scenario): tuple(replaced(pieces).values())}
        if thing is None and isinstance(scenario, FlickScenario) and scenario.mission.objects:
            objects = tuple(other for other in scenario.mission.objects if other != name)
            changes["mission"] = scenario.mission.changed(objects=objects or None)
        return scenario.changed(**changes)
    if isinstance(scenario, SkirmishScenario):
        side = next(side for side in scenario.sides if name in side.placed)
        return scenario.with_side(side.changed(placed=replaced(side.placed)))
    player = next(side for side in scenario.sides if any(tile.id == name for tile in side.tanks))
    return scenario.with_side(player.changed(tanks=tuple(replaced({tile.id: tile for tile in player.tanks}).values())))


def _field(scenario: Scenario) -> str:
    return "terrain" if isinstance(scenario, SkirmishScenario) else "scenery"
