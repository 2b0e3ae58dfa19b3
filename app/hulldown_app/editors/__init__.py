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
    if isinstance(file.design, CatalogFile):
        return CatalogEditor(file)
    if isinstance(file.design, PlatoonFile):
        return PlatoonEditor(file, preferences)
    return SkirmishEditor(file, preferences) if isinstance(file.design, SkirmishScenario) else FlickEditor(file)
