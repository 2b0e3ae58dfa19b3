"""The files of one game taken together, with the links between them followed."""

from collections.abc import Iterable
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from hulldown_core.formats.battlescribe.data_file import ENTRY_TAGS, DataFile, characteristics, name_of
from hulldown_core.formats.name_index import name_key
from hulldown_core.formats.vocabulary import FIGURES, field_named


class LinkTarget(NamedTuple):
    """The element that a link leads to, and the file that it is in."""

    element: Element
    file: DataFile


class BrokenLink(NamedTuple):
    """A link to an entry in a file that was not given."""

    name: str
    file: DataFile


class SelectionEntry(NamedTuple):
    """Something that a player can pick: a tank, a card, or a mere heading."""

    element: Element
    defined_in: DataFile
    offered_by: DataFile  # which decides its nation


class EntryInfo(NamedTuple):
    """An entry's profiles or its rules, both its own and those that it links to."""

    elements: list[Element]
    incomplete: bool  # some are in a file that was not given


class GameFiles:
    """A game system and its catalogues, which finds their entries and what each entry links to."""

    def __init__(self, files: Iterable[DataFile]) -> None:
        self.files = sorted(files, key=lambda file: (not file.is_shared, file.title))

    def find(self, id_: str | None, linked_from: DataFile) -> LinkTarget | None:
        """Ids repeat across nations, so a link looks in its own file first."""
        if id_:
            for file in (linked_from, *self.files):
                if id_ in file.by_id:
                    return LinkTarget(file.by_id[id_], file)
        return None

    def entries(self) -> tuple[list[SelectionEntry], list[BrokenLink]]:
        """An entry in a shared file belongs to each nation whose catalogue links to it, if any does."""
        linked: list[SelectionEntry] = []
        broken: list[BrokenLink] = []
        for file in self.files:
            for link in file.root.findall("entryLinks/entryLink"):
                target = self.find(link.get("targetId"), file)
                if target is None:
                    broken.append(BrokenLink(name_of(link), file))
                elif target.file is not file and target.element.tag in ENTRY_TAGS:
                    linked.append(SelectionEntry(target.element, defined_in=target.file, offered_by=file))
        claimed = {entry.element for entry in linked if entry.defined_in.is_shared}
        own: list[SelectionEntry] = []
        for file in self.files:
            own += [SelectionEntry(element, file, file) for element in file.entries() if element not in claimed]
        return own + linked, broken

    def profiles(self, entry: SelectionEntry) -> list[Element]:
        return self._info(entry, "profile").elements

    def rules(self, entry: SelectionEntry) -> EntryInfo:
        return self._info(entry, "rule")

    def _info(self, entry: SelectionEntry, tag: Literal["profile", "rule"]) -> EntryInfo:
        elements = entry.element.findall(f"{tag}s/{tag}")
        incomplete = False
        for link in entry.element.findall("links/link") + entry.element.findall("infoLinks/infoLink"):
            if link.get("linkType", link.get("type")) != tag:
                continue
            if target := self.find(link.get("targetId"), entry.defined_in):
                elements.append(target.element)
            elif tag == "rule" and name_key(name_of(link)) not in ("", "newinfolink"):
                elements.append(link)  # which has the missing rule's name, and that is enough for a keyword
            else:
                incomplete = True
        return EntryInfo(elements, incomplete)

    def tank_profile(self, entry: SelectionEntry) -> dict[str | None, str]:
        """The value for each field, from its first profile with all of a tank's figures. Empty if it is no tank."""
        for profile in self.profiles(entry):
            values = {field_named(cell.name): cell.value for cell in characteristics(profile)}
            if values.keys() >= set(FIGURES):
                return values
        return {}

    def contains_a_tank(self, entry: SelectionEntry) -> bool:
        inner = [element for element in entry.element.iter() if element.tag in ENTRY_TAGS]
        return any(self.tank_profile(entry._replace(element=element)) for element in inner)
