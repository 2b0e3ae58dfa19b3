"""One BattleScribe file, and what its elements say. Schemas 1.15, 2.00 and 2.03 spell most things differently."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from hulldown_core.documents.reader import FileError
from hulldown_core.formats.vocabulary import field_named
from hulldown_core.text import Message, UserError, msg

IS_A_ROSTER: Final[Message] = msg(
    "this is a roster, which Hulldown does not read. Paste its tanks and cards as a text list,"
    " or import the game's catalogue files (.cat or .catz, with the .gst or .gstz)"
)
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
        is_game_system = root.tag == "gameSystem"
        self.game_id = root.get("id" if is_game_system else "gameSystemId")
        self.is_shared = is_game_system or root.get("library") == "true"  # by all nations

        self.by_id: dict[str | None, Element] = {}
        self._parents: dict[Element, Element] = {}
        self._links: dict[str | None, list[Element]] = {}
        for element in root.iter():
            self.by_id.setdefault(element.get("id"), element)
            for child in element:
                self._parents[child] = element
        for link in root.iter("entryLink"):
            self._links.setdefault(link.get("targetId"), []).append(link)

    def entries(self) -> list[Element]:
        """All that it defines, at any depth."""
        return [element for element in self.root.iter() if element.tag in ENTRY_TAGS]

    def links_to(self, entry: Element) -> list[Element]:
        return self._links.get(entry.get("id"), [])

    def ancestors(self, element: Element, tags: tuple[str, ...]) -> Iterator[Element]:
        """The elements with those tags that it is inside, the nearest first."""
        while element in self._parents:
            element = self._parents[element]
            if element.tag in tags:
                yield element


class Characteristic(NamedTuple):
    """One cell of a profile, such as a tank's attack or a card's ability."""

    name: str
    value: str


def one_line(text: str) -> str:
    return " ".join(text.split())


def name_of(element: Element) -> str:
    return one_line(element.get("name", ""))


def characteristics(profile: Element) -> list[Characteristic]:
    return [
        Characteristic(name_of(cell), one_line(cell.get("value", cell.text or "")))
        for cell in profile.iter("characteristic")
    ]


def cost_of(element: Element) -> float:
    """Of several kinds of cost, the one in points, or else the first."""
    costs = element.findall("costs/cost")
    in_points = [cost for cost in costs if field_named(name_of(cost)) == "points"]
    value = element.get("points")
    if not value and costs:
        value = (in_points or costs)[0].get("value")
    if not value:
        return 0.0
    if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{0,20})?", value.strip()):
        raise UserError(msg("“{text}” is not a number", text=value[:40]))
    return float(value)


def has_cost_modifier(entry: Element) -> bool:
    cost_fields = {"points", *(cost.get("typeId", "") for cost in entry.findall("costs/cost"))}
    return any(modifier.get("field") in cost_fields for modifier in entry.findall("modifiers/modifier"))
