"""What New starts from."""

import re

from hulldown_core.documents import Campaign, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.labels import SIDE_NAMES, in_every_language
from hulldown_core.documents.model import VERSION
from hulldown_core.documents.platoon import DEFAULT_LIMIT
from hulldown_core.documents.scenario import GameId
from hulldown_core.text import Name, msg, render

_SCENARIO = {"format": "hulldown-scenario", "version": VERSION, "name": ""}


def mission_name(number: int) -> Name:
    return in_every_language(msg("Mission {n}", n=number))


def ending_name(number: int) -> Name:
    return in_every_language(msg("Ending {n}", n=number))


def is_stock_name(name: Name) -> bool:
    """One that something new starts with. Its translations are not the user's, and do not outlive a renaming."""
    stock = [in_every_language(colour) for colour in SIDE_NAMES.values()]
    if number := re.search(r" (\d{1,3})$", render(name, "en")):
        stock += [mission_name(int(number[1])), ending_name(int(number[1]))]
    return name in stock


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
