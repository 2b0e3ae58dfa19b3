"""What a random skirmish table is dealt from."""

from functools import partial

from hulldown_app.club_catalog import ClubCatalog
from hulldown_app.dialogs.questions import tell_error
from hulldown_app.editors.table.random_table import DealOptions
from hulldown_app.editors.table.terrain_form import MOST_OWNED
from hulldown_app.widgets.controls import STRETCH, column, form, frame, label, scrolling
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.catalog import OwnTerrain
from hulldown_core.documents.model import with_item
from hulldown_core.editing.hands import Recipe, Source, can_be_dealt
from hulldown_core.text import Text, UserError, msg

LONGEST_NAME = 24  # characters, beside a field


class TerrainOptions(DealOptions):
    """The rules' six pieces, a mix of all kinds, or those that the club owns; with a river, or without."""

    def __init__(self, club: ClubCatalog) -> None:
        super().__init__()
        self._club = club
        sources: list[tuple[Source, Text]] = [
            ("usual", msg("Woods and buildings")),
            ("country", msg("Hills, hedges and farms")),
            ("owned", msg("My terrain")),
        ]
        self.source = ChoiceField(sources, lambda _: self._choose())
        self.river = switch(tr("A river, with a bridge and fords"), lambda _: self.changed.emit())
        self.most = NumberField(1, 40, lambda _: self.changed.emit())
        self.most.display(Recipe().most_owned)
        entries = list(filter(can_be_dealt, club.entries.terrain))
        self.counts = {entry.id: NumberField(0, MOST_OWNED, partial(self._set_owned, entry)) for entry in entries}
        for entry in entries:
            self.counts[entry.id].display(entry.owned)
        if entries:
            counts = form(*((words(entry.name)[:LONGEST_NAME], self.counts[entry.id]) for entry in entries))
            listed = scrolling(frame(column(counts, STRETCH)))
            listed.setFixedHeight(min(150, counts.sizeHint().height() + 4))
            owned = column(form((tr("Deal at most"), self.most)), label(tr("Pieces owned"), "heading"), listed)
        else:
            advice = tr("You have none yet. Select a piece on a table, and press “Save to my terrain”.")
            owned = column(label(advice, "muted", wrap=True))
        self._owned = frame(owned)
        self.setLayout(column(form((tr("Pieces"), self.source)), self._owned, self.river))
        self._owned.hide()

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.source.chosen, self.river.isChecked(), self._club.entries.terrain, int(self.most.amount))

    def _choose(self) -> None:
        self._owned.setVisible(self.source.chosen == "owned")
        self.changed.emit()

    def _set_owned(self, entry: OwnTerrain, count: float) -> None:
        counted = entry.changed(owned=int(count))
        try:
            self._club.change(lambda catalog: catalog.changed(terrain=with_item(catalog.terrain, counted)))
        except UserError as error:
            tell_error(self, tr("The club's catalog cannot be saved."), error.message)
        self.changed.emit()
