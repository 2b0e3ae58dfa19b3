"""The notice that a file's own entries differ from the catalog's, and what comes of it."""

import hulldown_scenarios
from hulldown_app.club_catalog import ClubCatalog
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import button
from hulldown_app.widgets.language import tr
from hulldown_app.window.notice_bar import NoticeBar
from hulldown_core.documents import Campaign, CatalogFile
from hulldown_core.documents.carried_entries import ids_in_use
from hulldown_core.documents.catalog import Card, Catalog, CatalogEntry, OwnTerrain, TankType
from hulldown_core.editing.catalog_updates import Difference, differences, updated


class UpdateOffer(NoticeBar):
    """The file keeps its own figures unless the user takes the catalog's."""

    def __init__(self, file: OpenFile, club: ClubCatalog) -> None:
        super().__init__()
        self._file = file
        self._club = club
        self._offered: list[Difference] = []
        self._current = Catalog()
        club.changed.connect(self._follow_club)
        club.entry_saved.connect(self._take_if_on_show)

    def offer(self, current: Catalog) -> None:
        """An offer that was dismissed comes back only with something new in it."""
        self._current = current
        found = self._differences()
        has_news = any(difference not in self._offered for difference in found)
        self._offered = found
        if not found:
            self.hide()
        elif has_news or not self.isHidden():
            notice = tr("{n} {n:entry|entries} in this file {n:differs|differ} from the catalog.", n=len(found))
            self.say(notice, button(tr("Review…"), self._review))

    def _differences(self) -> list[Difference]:
        design = self._file.carrying()
        if isinstance(design, CatalogFile):
            return []
        return differences(design.catalog, self._current, hulldown_scenarios.catalog(), ids_in_use(design))

    def _follow_club(self) -> None:
        self._file.changed.emit()  # its pages offer the club's entries
        self.offer(hulldown_scenarios.catalog().under(self._club.entries))

    def _take_if_on_show(self, entry: CatalogEntry) -> None:
        """An entry reworked in a file's builder or palette is meant for that file, unless results depend on it."""
        design = self._file.design
        page = self.parentWidget()
        is_run = isinstance(design, Campaign) and design.run is not None
        if page and page.isVisible() and isinstance(entry, TankType | Card | OwnTerrain) and not is_run:
            self._update([each for each in self._offered if each.is_about(entry)])

    def _review(self) -> None:
        from hulldown_app.editors.catalog.update_dialog import UpdateDialog

        dialog = UpdateDialog(self.window(), self._differences(), self._current)
        dialog.accepted.connect(lambda: self._update(dialog.ticked))
        dialog.finished.connect(self.hide)
        dialog.open()

    def _update(self, accepted: list[Difference]) -> None:
        design = self._file.carrying()
        if accepted and not isinstance(design, CatalogFile) and design.catalog:
            self._file.edit(tr("Update the figures"), design.changed(catalog=updated(design.catalog, accepted)))
            self.offer(self._current)
