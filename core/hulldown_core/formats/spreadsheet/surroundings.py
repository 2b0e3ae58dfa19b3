"""What an entry takes from where it stands: its sheet's title, a caption, or the rows above it."""

from typing import Final

from hulldown_core.documents.effects import Slot
from hulldown_core.formats.catalog_builder import CatalogBuilder
from hulldown_core.formats.countries import country_named
from hulldown_core.formats.name_index import phrases_in
from hulldown_core.formats.vocabulary import nation_in_title, slot_mentioned

_MOST_WORDS: Final = 6  # with more, it is a remark


class Surroundings:
    """Follows a reader down one sheet."""

    def __init__(self, title: str, builder: CatalogBuilder) -> None:
        self.nation = ""  # of the title or the latest caption
        self.slot: Slot | None = None  # likewise
        self.latest_nation = ""  # in a cell of the table
        self.repeats_nations = False  # so that an empty cell is no shorthand for the one above
        self._builder = builder
        self.see_caption(title)

    def see_caption(self, caption: str) -> bool:
        """Whether it names a nation or a slot, as "German tanks" and "Gunners" do."""
        if len(caption.split()) > _MOST_WORDS:
            return False
        nation = self._nation_within(caption)
        slot = slot_mentioned(caption) or slot_mentioned(caption.removesuffix("s"))
        self.nation = nation or self.nation
        self.slot = slot or (self.slot if nation else None)
        self.latest_nation = ""
        return bool(nation or slot)

    def see_nation(self, cell: str) -> None:
        self.repeats_nations |= cell == self.latest_nation
        self.latest_nation = cell

    def is_a_nation(self, name: str) -> bool:
        return bool(name) and bool(country_named(name) or self._builder.knows_nation(name))

    def _nation_within(self, caption: str) -> str:
        """Nothing, if it names several."""
        whole = nation_in_title(caption)
        if self.is_a_nation(whole):
            return whole
        named = [phrase for phrase in phrases_in(caption) if self.is_a_nation(phrase)]
        others = [phrase for phrase in named if phrase not in named[0]]
        return named[0] if named and not others else ""
