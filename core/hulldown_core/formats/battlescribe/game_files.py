"""The files of one game taken together, with the links between them followed."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from hulldown_core.formats.archives import MAX_TAGS
from hulldown_core.formats.battlescribe.data_file import (
    ENTRY_TAGS,
    Characteristic,
    DataFile,
    characteristics,
    cost_of,
    name_of,
    number_in,
    one_line,
    points_cost,
)
from hulldown_core.formats.battlescribe.modifiers import modified
from hulldown_core.formats.name_index import name_key
from hulldown_core.formats.vocabulary import FIGURES, field_named
from hulldown_core.text import UserError, msg

_CHOICES: Final = ("entries", "selectionEntries", "entryGroups", "selectionEntryGroups", "entryLinks", "links")
_INFO: Final = ("profiles", "rules", "infoGroups", "infoLinks", "links")
_INFO_TYPES: Final = ("profile", "rule", "infoGroup")
_LINK_TAGS: Final = ("link", "entryLink", "infoLink")
_MAX_STEPS: Final = 4 * MAX_TAGS  # links let a small file say the same things very many times over


class Node(NamedTuple):
    """An entry, a group, a profile or a rule, as it appears at one place: perhaps through a link, which adds to it."""

    element: Element
    file: DataFile
    link: Element | None = None
    linked_from: DataFile | None = None

    @property
    def parts(self) -> list[Element]:
        return [self.element] if self.link is None else [self.element, self.link]

    @property
    def halves(self) -> list["Node"]:
        """The element and its link apart, since each may hold more."""
        element = Node(self.element, self.file)
        return [element] if self.link is None else [element, Node(self.link, self.linked_from or self.file)]

    @property
    def is_entry(self) -> bool:
        return self.element.tag in ENTRY_TAGS

    @property
    def is_broken(self) -> bool:
        """It is a link to something in a file that was not given."""
        return self.element.tag in _LINK_TAGS

    @property
    def name(self) -> str:
        return one_line(modified(name_of(self.element), ["name"], self.parts))

    @property
    def cost_fields(self) -> set[str]:
        """What modifiers call its cost."""
        costs = [cost for cost in map(points_cost, self.parts) if cost is not None]
        return {"points", *(cost.get("typeId") or cost.get("costTypeId", "") for cost in costs)}

    @property
    def cost(self) -> float:
        """A link's own cost replaces its target's."""
        priced = [part for part in self.parts if part.get("points") or points_cost(part) is not None]
        cost = cost_of(priced[-1]) if priced else 0
        return number_in(modified(f"{cost:f}", self.cost_fields, self.parts))

    @property
    def cells(self) -> list[Characteristic]:
        """Of a profile."""
        cells = characteristics(self.element)
        return [cell._replace(value=modified(cell.value, [cell.type_id], self.parts)) for cell in cells]

    @property
    def description(self) -> str:
        """Of a rule."""
        return modified(self.element.findtext("description") or "", ["description"], self.parts).strip()

    @property
    def limit(self) -> int | None:
        """How many choices it allows the entry above it, if it says."""
        limits = [limit for part in self.parts for limit in part.iterfind("constraints/constraint[@type='max']")]
        own = [limit for limit in limits if (limit.get("field"), limit.get("scope")) == ("selections", "parent")]
        values = [int(number_in(limit.get("value", "0"))) for limit in own]
        return min((value for value in values if value > 0), default=None)

    @property
    def category_ids(self) -> list[str | None]:
        return [link.get("targetId") for part in self.parts for link in part.iterfind("categoryLinks/categoryLink")]


class EntryInfo(NamedTuple):
    """An entry's profiles and rules: its own, its link's, and those in its groups or that it links to."""

    profiles: list[Node]
    rules: list[Node]
    incomplete: bool  # some are in a file that was not given
    tank_profile: Node | None  # the first with all of a tank's figures


class GameFiles:
    """A game system and its catalogues, which finds what each entry holds and links to."""

    def __init__(self, files: Iterable[DataFile], tick: Callable[[], object]) -> None:
        self.files = sorted(files, key=lambda file: (not file.is_game_system, not file.is_shared, file.title))
        self._tick = tick
        self._steps = 0
        self._info: dict[Node, EntryInfo] = {}
        self._first_with: dict[str | None, DataFile] = {}
        for file in reversed(self.files):
            self._first_with |= dict.fromkeys(file.by_id, file)

    def step(self, count: int = 1) -> None:
        """Counts work against the limit, and lets the user cancel."""
        self._tick()
        self._steps += count
        if self._steps > _MAX_STEPS:
            raise TooManyLinksError(msg("with its links followed, it has more than {n} tags", n=_MAX_STEPS))

    def find(self, id_: str | None, linked_from: DataFile) -> Node | None:
        """Ids repeat across nations, so a link looks in its own file first."""
        file = linked_from if id_ in linked_from.by_id else self._first_with.get(id_)
        return Node(file.by_id[id_], file) if id_ and file else None

    def choices_in(self, node: Node) -> list[Node]:
        """The entries and groups that a player finds directly under it."""
        return [child for child in self._children(node, _CHOICES) if _link_type(child) not in _INFO_TYPES]

    def info(self, entry: Node) -> EntryInfo:
        if entry not in self._info:
            self._info[entry] = self._gather_info(entry)
        return self._info[entry]

    def _gather_info(self, entry: Node) -> EntryInfo:
        profiles: list[Node] = []
        rules: list[Node] = []
        incomplete = False
        holders = [entry]
        seen = {entry.element}
        for holder in holders:  # which grows
            for node in self._children(holder, _INFO):
                kind = _link_type(node) if node.is_broken else node.element.tag
                if kind not in _INFO_TYPES or _is_hidden(node):
                    continue
                # A broken link has the missing rule's name, and that is enough for a keyword.
                if node.is_broken and (kind != "rule" or name_key(node.name) in ("", "newinfolink")):
                    incomplete = True
                elif kind == "rule":
                    rules.append(node)
                elif kind == "profile":
                    profiles.append(node)
                elif node.element not in seen:
                    seen.add(node.element)
                    holders.append(node)
        return EntryInfo(profiles, rules, incomplete, next(filter(_has_figures, profiles), None))

    def _children(self, node: Node, containers: tuple[str, ...]) -> Iterator[Node]:
        for part, file, _, _ in node.halves:
            self.step(len(part))
            for child in (child for container in part if container.tag in containers for child in container):
                target = self.find(child.get("targetId"), file) if child.tag in _LINK_TAGS else None
                found = Node(target.element, target.file, child, file) if target else Node(child, file)
                self.step(1 + _weight(found.element))
                yield found


class TooManyLinksError(UserError):
    """Stops the whole import, where another error only skips an entry."""


def _weight(element: Element) -> int:
    """How many tags are read each time that it is reached."""
    read = ("modifiers", "modifierGroups", "characteristics", "costs", "categoryLinks", "constraints")
    return sum(len(list(part.iter())) if part.tag in read else 1 for part in element)


def _link_type(node: Node) -> str | None:
    link = node.parts[-1]
    return link.get("linkType", link.get("type"))


def _is_hidden(info: Node) -> bool:
    stated = any(part.get("hidden") == "true" for part in info.parts)
    return modified(str(stated).lower(), ["hidden"], info.parts) == "true"


def _has_figures(profile: Node) -> bool:
    return {field_named(cell.name) for cell in characteristics(profile.element)} >= set(FIGURES)
