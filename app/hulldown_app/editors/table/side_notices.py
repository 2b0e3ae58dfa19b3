"""What cannot hold for one side once players bring their own, each with the button that mends it."""

from collections.abc import Iterable
from functools import partial
from typing import Final

import hulldown_scenarios
from hulldown_app.editors.forms.notices import Notice, Notices
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.widgets.language import words
from hulldown_core.checks import Issue
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.editing.remedies import REMEDIES, SideRemedy
from hulldown_core.lab.list_maker import ListMaker
from hulldown_core.text import msg


def _with_a_sample(scenario: SkirmishScenario, side: SkirmishSide, catalog: Catalog) -> SkirmishSide:
    maker = ListMaker(catalog, side.platoon.nation, scenario.ids)
    return side.with_platoon(maker.filled_plainly(side.platoon))


_REMEDIES: Final = REMEDIES | {"no-sample": SideRemedy(msg("Make a sample"), _with_a_sample)}


class SideNotices(Notices):
    """Its buttons edit the table's scenario."""

    def __init__(self, table: TableEditor[SkirmishScenario], index: int) -> None:
        super().__init__()
        self._table = table
        self._index = index

    def offer_for(self, issues: Iterable[Issue]) -> None:
        notices: list[Notice] = []
        for issue in issues:
            remedy = _REMEDIES.get(issue.code)
            if remedy and self._table.scenario.sides[self._index].brings_own:
                mend = partial(self._table.attempt, words(remedy.words), partial(self._mended, remedy))
                notices.append(Notice(issue.message, remedy.words, mend))
        self.display(notices)

    def _mended(self, remedy: SideRemedy) -> SkirmishScenario:
        scenario = self._table.scenario
        catalog = catalog_for(scenario, hulldown_scenarios.catalog())
        return scenario.with_side(remedy.mend(scenario, scenario.sides[self._index], catalog))
