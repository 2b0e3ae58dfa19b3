"""The Edit page of each kind of file."""

from PySide6.QtWidgets import QWidget

from hulldown_app.document import OpenFile
from hulldown_app.editors.flick import FlickEditor
from hulldown_app.editors.platoon import PlatoonEditor
from hulldown_app.editors.skirmish import SkirmishEditor
from hulldown_core.documents import PlatoonFile, SkirmishScenario


def editor_for(file: OpenFile) -> QWidget:
    if isinstance(file.design, PlatoonFile):
        return PlatoonEditor(file)
    return SkirmishEditor(file) if isinstance(file.design, SkirmishScenario) else FlickEditor(file)
