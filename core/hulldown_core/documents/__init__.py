"""The files that Hulldown reads and writes, as immutable values."""

from typing import TypeAlias

from hulldown_core.documents.campaign import Campaign
from hulldown_core.documents.catalog import CatalogFile
from hulldown_core.documents.flick import FlickScenario
from hulldown_core.documents.platoon import PlatoonFile
from hulldown_core.documents.saved_game import SavedGame
from hulldown_core.documents.skirmish import SkirmishScenario

Scenario: TypeAlias = SkirmishScenario | FlickScenario
# What a user designs, and so can edit, check and print.
Design: TypeAlias = PlatoonFile | Scenario
Editable: TypeAlias = Design | Campaign | CatalogFile
Document: TypeAlias = Editable | SavedGame

__all__ = [
    "Campaign",
    "CatalogFile",
    "Design",
    "Document",
    "Editable",
    "FlickScenario",
    "PlatoonFile",
    "SavedGame",
    "Scenario",
    "SkirmishScenario",
]
