"""What New starts from."""

from hulldown_core.documents import Campaign, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.model import VERSION
from hulldown_core.documents.platoon import DEFAULT_LIMIT
from hulldown_core.documents.scenario import GameId
from hulldown_core.text import LANGUAGES, Message, Name, msg, render

SIDE_NAMES = {"red": msg("Red"), "blue": msg("Blue"), "green": msg("Green"), "yellow": msg("Yellow")}
_SCENARIO = {"format": "hulldown-scenario", "version": VERSION, "name": ""}


def in_every_language(message: Message) -> Name:
    return {language: render(message, language) for language in LANGUAGES}


def _side(colour: str) -> dict[str, object]:
    return {"id": colour, "name": in_every_language(SIDE_NAMES[colour])}


def _platoon(nation: str) -> dict[str, object]:
    return {"name": "", "nation": nation, "limit": DEFAULT_LIMIT, "tanks": []}


def blank_platoon() -> PlatoonFile:
    return PlatoonFile.model_validate({"format": "hulldown-platoon", "version": VERSION, **_platoon("usa")})


def blank_skirmish() -> SkirmishScenario:
    sides = [
        _side("red") | {"role": "attacker", "edge": "north", "platoon": _platoon("germany")},
        _side("blue") | {"role": "defender", "edge": "south", "platoon": _platoon("usa")},
    ]
    table = {"width": 900, "depth": 900}
    fields = {"game": "skirmish", "table": table, "terrain": [], "mission": {"type": "annihilation"}, "sides": sides}
    return SkirmishScenario.model_validate(_SCENARIO | fields)


def blank_flick() -> FlickScenario:
    sides = [_side(side) | {"tanks": ()} for side in ("red", "blue")]
    table = {"width": 700, "depth": 700}
    fields = {"game": "flick", "table": table, "scenery": [], "mission": {"type": "last-tank"}, "sides": sides}
    return FlickScenario.model_validate(_SCENARIO | fields)


def blank_campaign(game: GameId) -> Campaign:
    factions = [_side("red"), _side("blue")]
    fields = {"format": "hulldown-campaign", "version": VERSION, "game": game, "name": "", "factions": factions}
    return Campaign.model_validate(fields)
