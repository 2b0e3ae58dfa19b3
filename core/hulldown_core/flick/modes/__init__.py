"""The modes of the flick game (section 5), one to a module."""

from typing import Final

from hulldown_core.documents import FlickScenario
from hulldown_core.documents.flick import ModeId
from hulldown_core.flick.mode import Mode
from hulldown_core.flick.modes.capture_the_flag import CAPTURE_THE_FLAG
from hulldown_core.flick.modes.custom import CUSTOM
from hulldown_core.flick.modes.last_tank import LAST_TANK
from hulldown_core.flick.modes.obstacle_race import OBSTACLE_RACE
from hulldown_core.flick.modes.shooting_gallery import SHOOTING_GALLERY

MODES: Final[dict[ModeId, Mode]] = {
    "last-tank": LAST_TANK,
    "shooting-gallery": SHOOTING_GALLERY,
    "obstacle-race": OBSTACLE_RACE,
    "capture-the-flag": CAPTURE_THE_FLAG,
    "custom": CUSTOM,
}


def mode_of(scenario: FlickScenario) -> Mode:
    return MODES[scenario.mission.type]
