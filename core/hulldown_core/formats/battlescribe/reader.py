"""Tanks and cards from BattleScribe and New Recruit catalogues, in schemas 1.15, 2.00 and 2.03.

Only entries, their profiles, rules and costs are read. Modifiers and constraints are not.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from hulldown_core.documents.catalog import ANY_NATION
from hulldown_core.documents.reader import FileError
from hulldown_core.formats.catalog_builder import CatalogBuilder, Fields
from hulldown_core.formats.name_index import key
from hulldown_core.formats.vocabulary import FIGURES, field_named, slot_named
from hulldown_core.text import Message, UserError, msg

IS_A_ROSTER: Final[Message] = msg(
    "this is a roster, which Hulldown does not read. Paste its tanks and cards as a text list,"
    " or import the game's catalogue files (.cat or .catz, with the .gst or .gstz)"
)
_ENTRIES: Final = ("entry", "selectionEntry")
_GROUPS: Final = ("entryGroup", "selectionEntryGroup")
_FILLER: Final = re.compile(r"(?i)\b(platoons?|forces?|army|tanks?|catalogue|company|list|pelot[oó]n)\b")
_BULLETS: Final = "•●·∙*"


class Book:
    """One file. Ids repeat across nations, so a link looks in its own file first."""

    def __init__(self, file: str, root: Element) -> None:
        if root.tag == "roster":
            raise FileError(file, IS_A_ROSTER)
        if root.tag not in ("catalogue", "gameSystem"):
            raise FileError(file, msg("this XML is not a BattleScribe catalogue or game system"))
        self.file, self.root = file, root
        self.by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self.parents = {child: parent for parent in root.iter() for child in parent}
        self.game = root.get("id" if root.tag == "gameSystem" else "gameSystemId")
        self.shared = root.tag == "gameSystem" or root.get("library") == "true"
        self.links: dict[str | None, list[Element]] = {}
        for link in root.iter("entryLink"):
            self.links.setdefault(link.get("targetId"), []).append(link)

    def above(self, element: Element) -> Iterator[Element]:
        while element in self.parents:
            yield (element := self.parents[element])


class Found(NamedTuple):
    """An entry, the file that defines it, and the file that offers it to its nation."""

    entry: Element
    home: Book
    offerer: Book


def read_books(books: Sequence[Book], intake: CatalogBuilder, tick: Callable[[], object]) -> None:
    for game in dict.fromkeys(book.game for book in books):
        _Shelf([book for book in books if book.game == game], intake).read(tick)


def _name(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def _statistics(profile: Element) -> Iterator[tuple[str, str]]:
    for statistic in profile.iter("characteristic"):
        yield _name(statistic), " ".join(statistic.get("value", statistic.text or "").split())


def _cost(element: Element) -> float:
    costs = sorted(element.findall("costs/cost"), key=lambda cost: field_named(_name(cost))[0] != "points")
    value = element.get("points") or next((cost.get("value") for cost in costs), None) or "0"
    if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{0,20})?", value.strip()):
        raise UserError(msg("“{text}” is not a number", text=value[:40]))
    return float(value)


class _Shelf:
    """The files of one game."""

    def __init__(self, books: list[Book], intake: CatalogBuilder) -> None:
        self._books, self._intake = sorted(books, key=lambda book: (not book.shared, _name(book.root))), intake

    def _target(self, id_: str | None, home: Book) -> tuple[Element, Book] | None:
        return next(((book.by_id[id_], book) for book in (home, *self._books) if id_ and id_ in book.by_id), None)

    def _info(self, found: Found, tag: str) -> tuple[list[Element], int]:
        """Its own and its linked profiles or rules, and how many links lead to a file that is not here."""
        info, lost = found.entry.findall(f"{tag}s/{tag}"), 0
        for link in (*found.entry.findall("links/link"), *found.entry.findall("infoLinks/infoLink")):
            if link.get("linkType", link.get("type")) == tag:
                if target := self._target(link.get("targetId"), found.home):
                    info.append(target[0])
                elif tag == "rule" and key(_name(link)) not in ("", "newinfolink"):
                    info.append(link)
                else:
                    lost += 1
        return info, lost

    def _entries(self) -> list[Found]:
        """A tank in a shared file belongs to each nation whose catalogue links to it."""
        lent = []
        for book in self._books:
            for link in book.root.findall("entryLinks/entryLink"):
                target = self._target(link.get("targetId"), book)
                if target is None:
                    self._intake.place = book.file
                    cause = msg("“{text}” is in a file that was not given. Import them together.", text=_name(link))
                    self._intake.note("skipped", cause)
                elif target[1] is not book and target[0].tag in _ENTRIES:
                    lent.append(Found(*target, book))
        taken = {found.entry for found in lent if found.home.shared}
        own = (Found(e, book, book) for book in self._books for e in book.root.iter() if e.tag in _ENTRIES)
        return [found for found in own if found.entry not in taken] + lent

    def _figures(self, found: Found) -> dict[str | None, str]:
        for profile in self._info(found, "profile")[0]:
            figures = {field_named(name)[0]: value for name, value in _statistics(profile)}
            if figures.keys() >= set(FIGURES):
                return figures
        return {}

    def read(self, tick: Callable[[], object]) -> None:
        intake, entries = self._intake, self._entries()
        known = sum(bool(intake.known_card({"name": _name(found.entry)}, typos=False)) for found in entries)
        if not any(map(self._figures, entries)) and 2 * known <= len(entries):
            cause = msg(
                "nothing in it has an initiative, an attack, a defence and a hull. Choose the catalogues (.cat or"
                " .catz)"
                " of TANKS or a sister game, with their .gst or .gstz; other games cannot be imported"
            )
            raise FileError(self._books[-1].file, cause)
        for found in entries:
            tick()
            intake.place, name = found.offerer.file, _name(found.entry)
            try:
                if figures := self._figures(found):
                    self._tank(found, figures)
                elif self._info(found, "profile")[0] or self._info(found, "rule")[0] or _cost(found.entry):
                    self._card(found)
                else:
                    intake.note("skipped", msg("“{text}” has no figures, ability or cost.", text=name))
            except UserError as error:
                intake.note("skipped", msg("{place}: {cause}", place=name, cause=error.message))
        intake.name = intake.name or _name(self._books[0].root)

    def _basics(self, found: Found, more: float = 0) -> Fields:
        entry, book, name = found.entry, found.offerer, _name(found.entry).lstrip(_BULLETS + " ")
        if not name:
            raise UserError(msg("an entry has no name"))
        extras = {_cost(link) for link in book.links.get(entry.get("id"), ())} or {0}
        modified = {modifier.get("field") for modifier in entry.findall("modifiers/modifier")}
        points = _cost(entry) + min(extras) + more
        if len(extras) > 1 or modified & {"points", *(cost.get("typeId", "") for cost in entry.findall("costs/cost"))}:
            self._intake.note("guessed", msg("The cost of {name} varies; {n} is taken.", name=name, n=points))
        nation = _FILLER.sub("", _name(book.root)).strip(" -:") or _name(book.root)
        return {"name": name, "points": points, "nation": ANY_NATION if book.shared else self._intake.nation(nation)}

    def _tank(self, found: Found, figures: dict[str | None, str]) -> None:
        intake = self._intake
        unit = next((above for above in found.home.above(found.entry) if above.tag in _ENTRIES), None)
        fields = self._basics(found, _cost(unit) if unit is not None and not _cost(found.entry) else 0)
        for field in (*FIGURES, "crew_slots"):
            value = figures.get(field)
            if value is None or (field == "crew_slots" and not value):
                continue
            number = re.match(r"[0-9]{1,9}|[-–—]$", value)
            if number is None:
                raise UserError(msg("“{text}” is not a number", text=value[:40]))
            fields[field] = int(number[0]) if number[0].isdigit() else 0
            if value != str(fields[field]):
                cause = msg("“{text}” is read as {name}.", text=value[:40], name=fields[field])
                intake.note("guessed", msg("{place}: {cause}", place=fields["name"], cause=cause))
        rules, lost = self._info(found, "rule")
        notes = [p for p in self._info(found, "profile")[0] if len(list(_statistics(p))) < len(FIGURES)]
        names = [*map(_name, rules + notes), *re.split(r"[,;]", figures.get("keywords", ""))]
        if lost:
            cause = msg(
                "Some rules are in a file that was not given, probably the .gst or .gstz. Import them together."
            )
            intake.note("flagged", cause)
        if not (lost and intake.known_tank(fields)):
            wanted = [name.strip()[:200] for name in names if key(name) not in ("", "authorinfo")]
            fields["keywords"] = intake.keywords(wanted, typos=True)
        intake.add_tank(fields)

    def _card(self, found: Found) -> None:
        entry, home = found.entry, found.home
        if any(self._figures(found._replace(entry=inner)) for tag in _ENTRIES for inner in entry.iter(tag)):
            return  # a unit, whose cost has gone to the tank within it
        fields, profiles, (rules, _) = self._basics(found), self._info(found, "profile")[0], self._info(found, "rule")
        types = (self._target(profile.get("profileTypeId", profile.get("typeId")), home) for profile in profiles)
        clues = [
            *(_name(kind[0]) for kind in types if kind),
            *(profile.get("profileTypeName", profile.get("typeName", "")) for profile in profiles),
            *(name for profile in profiles for name, _ in _statistics(profile)),
            *(_name(above) for above in home.above(entry) if above.tag in _GROUPS),
        ]
        if slot := next(filter(None, map(slot_named, clues)), None):
            fields["slot"] = slot
        prose = [value for profile in profiles for _, value in _statistics(profile) if value]
        prose = prose or [" ".join((rule.findtext("description") or _name(rule)).split()) for rule in rules]
        if prose:
            fields["text"] = " ".join(prose)
        if _name(entry).startswith(tuple(_BULLETS)):
            fields["hero"] = True
        # The oldest files repeat the generic cards under each nation.
        if (known := self._intake.known_card(fields, typos=True)) and known.nation == ANY_NATION:
            fields["nation"] = ANY_NATION
        self._intake.add_card(fields, typos=True)
