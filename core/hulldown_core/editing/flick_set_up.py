"""Changes to a scenario that bring along what the mode needs, so that a designer is never left at a dead end."""

from hulldown_core.documents.flick import FlickScenario, FlickSide, ModeId
from hulldown_core.documents.labels import SIDE_NAMES, in_every_language
from hulldown_core.flick.modes import mode_of


def with_mode(scenario: FlickScenario, mode: ModeId) -> FlickScenario:
    return _completed(scenario.changed(mission=scenario.mission.changed(type=mode)))


def with_players(scenario: FlickScenario, count: int) -> FlickScenario:
    taken = {side.id for side in scenario.sides}
    spare = [name for name in SIDE_NAMES if name not in taken]
    added = [FlickSide(id=name, name=in_every_language(SIDE_NAMES[name]), tanks=()) for name in spare]
    return _completed(scenario.changed(sides=[*scenario.sides, *added][:count]))


def _completed(scenario: FlickScenario) -> FlickScenario:
    mode = mode_of(scenario)
    return mode.completed(scenario) if mode.lacks(scenario) else scenario
