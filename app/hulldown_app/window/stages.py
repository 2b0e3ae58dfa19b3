"""The page for each stage of each kind of file. Its modules load when it is first wanted."""

from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, runtime_checkable

from PySide6.QtWidgets import QTabWidget, QWidget

from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_core.documents import Campaign

if TYPE_CHECKING:
    from hulldown_app.campaigns.lab import CampaignLab
    from hulldown_app.campaigns.run.page import RunPage
    from hulldown_app.lab.mission import MissionLab
    from hulldown_app.printing.page import PrintPage
    from hulldown_app.sandbox.play_page import PlayPage

Stage: TypeAlias = Literal["edit", "play", "lab", "print"]


@runtime_checkable
class Successor(Protocol):
    """A page that holds work which is not in the file: results, a draft, a choice of what to print."""

    def take_over(self, old: Any) -> None:
        """From the page of the same class that it replaces, after a change of theme, language or units."""


def hand_over(old: QWidget, new: QWidget) -> None:
    if isinstance(new, Successor):
        new.take_over(old)
    for old_tabs, new_tabs in zip(_tab_widgets(old), _tab_widgets(new), strict=False):
        new_tabs.setCurrentIndex(old_tabs.currentIndex())


def _tab_widgets(page: QWidget) -> list[QTabWidget]:
    inner = list(page.findChildren(QTabWidget))
    return [page, *inner] if isinstance(page, QTabWidget) else inner


def edit_page(file: OpenFile, preferences: Preferences) -> QWidget:
    if isinstance(file.design, Campaign):
        from hulldown_app.campaigns.design.page import DesignPage

        return DesignPage(file, preferences)
    from hulldown_app.editors import editor_for

    return editor_for(file, preferences)


def sandbox_page(file: OpenFile) -> "PlayPage":
    from hulldown_app.sandbox.play_page import PlayPage

    return PlayPage(file)


def run_page(file: OpenFile, preferences: Preferences) -> "RunPage":
    from hulldown_app.campaigns.run.page import RunPage

    return RunPage(file, preferences)


def lab_page(file: OpenFile, preferences: Preferences) -> "CampaignLab | MissionLab":
    from hulldown_app.campaigns.lab import CampaignLab
    from hulldown_app.lab.mission import MissionLab

    kind = CampaignLab if isinstance(file.design, Campaign) else MissionLab
    return kind(file, preferences)


def platoon_lab_page(file: OpenFile) -> QWidget:
    from hulldown_app.lab.platoon import PlatoonLab

    return PlatoonLab(file)


def print_page(file: OpenFile, preferences: Preferences) -> "PrintPage":
    from hulldown_app.printing.page import PrintPage

    return PrintPage(file, preferences)
