"""One BattleScribe file, and what its elements say. Schemas 1.15, 2.00 and 2.03 spell most things differently."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from hulldown_core.documents.reader import FileError
from hulldown_core.formats.vocabulary import field_named
from hulldown_core.text import Message, UserError, msg

IS_A_ROSTER: Final[Message] = msg("this is a roster, which makes a platoon; import it by itself")
CREDITS: Final = "authorinfo"  # the key of a rule's name, if it only says who made the file
ENTRY_TAGS: Final = ("entry", "selectionEntry")
GROUP_TAGS: Final = ("entryGroup", "selectionEntryGroup")


class DataFile:
    """A catalogue or a game system, indexed so that links can be followed."""

    def __init__(self, file_name: str, root: Element) -> None:
        if root.tag == "roster":
            raise FileError(file_name, IS_A_ROSTER)
        if root.tag not in ("catalogue", "gameSystem"):
            raise FileError(file_name, msg("this XML is not a BattleScribe catalogue or game system"))
        self.file_name = file_name
        self.root = root
        self.title = name_of(root)
        self.is_game_system = root.tag == "gameSystem"
        self.game_id = root.get("id" if self.is_game_system else "gameSystemId")
        self.is_shared = self.is_game_system or root.get("library") == "true"  # by all nations

        self.by_id: dict[str | None, Element] = {}
        self._parents: dict[Element, Element] = {}
        for element in root.iter():
            self.by_id.setdefault(element.get("id"), element)
            for child in element:
                self._parents[child] = element

    def entries(self) -> list[Element]:
        """All that it defines, at any depth."""
        return [element for element in self.root.iter() if element.tag in ENTRY_TAGS]

    def groups_around(self, element: Element) -> Iterator[str]:
        """Their names, the nearest first."""
        while element in self._parents:
            element = self._parents[element]
            if element.tag in GROUP_TAGS:
                yield name_of(element)


class Characteristic(NamedTuple):
    """One cell of a profile, such as a tank's attack or a card's ability."""

    name: str
    value: str
    type_id: str  # by which a modifier changes it


def one_line(text: str) -> str:
    return " ".join(text.split())


def name_of(element: Element) -> str:
    return one_line(element.get("name", ""))


def characteristics(profile: Element) -> list[Characteristic]:
    cells = []
    for cell in profile.iterfind("characteristics/characteristic"):
        type_id = cell.get("typeId") or cell.get("characteristicTypeId") or cell.get("characteristicId", "")
        cells.append(Characteristic(name_of(cell), cell.get("value", cell.text or "").strip(), type_id))
    return cells


def points_cost(element: Element) -> Element | None:
    """Of several kinds of cost, the one in points, or else the first."""
    costs = element.findall("costs/cost")
    in_points = [cost for cost in costs if field_named(name_of(cost)) == "points"]
    return next(iter(in_points or costs), None)


def cost_of(element: Element) -> float:
    value = element.get("points")
    if not value and (cost := points_cost(element)) is not None:
        value = cost.get("value")
    return number_in(value) if value else 0.0


def number_in(text: str) -> float:
    if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{0,20})?", text.strip()):
        raise UserError(msg("“{text}” is not a number", text=text[:40]))
    return float(text)
