"""The Edit page of a catalog, a platoon or a scenario."""

from PySide6.QtWidgets import QWidget

from hulldown_app.editors.catalog.editor import CatalogEditor
from hulldown_app.editors.platoon.builder import PlatoonEditor
from hulldown_app.editors.table.flick import FlickEditor
from hulldown_app.editors.table.skirmish import SkirmishEditor
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_core.documents import CatalogFile, PlatoonFile, SkirmishScenario


def editor_for(file: OpenFile, preferences: Preferences) -> QWidget:
    match file.design:
        case CatalogFile():
            return CatalogEditor(file)
        case PlatoonFile():
            return PlatoonEditor(file, preferences)
        case SkirmishScenario():
            return SkirmishEditor(file, preferences)
        case _:
            return FlickEditor(file, preferences)
