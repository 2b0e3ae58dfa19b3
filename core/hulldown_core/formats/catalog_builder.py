"""Entries from other people's data, matched to the known ones by name and gathered into one catalog."""

import re
from typing import Any, Final, TypeVar

from hulldown_core.documents import CatalogFile
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.limits import MAX_ITEMS
from hulldown_core.documents.model import VERSION, fresh_id
from hulldown_core.formats.name_index import NameIndex, key, nation_named, terms
from hulldown_core.formats.notes import Imported, Kind, Note
from hulldown_core.formats.vocabulary import keyword_named
from hulldown_core.text import Message, Name, Text, UserError, folded, msg, render

E = TypeVar("E", bound=CatalogEntry)
Fields = dict[str, Any]

TYPO: Final = 0.86
USUAL_CREW: Final = 4
_COLOURS: Final = ("#3f6b73", "#7a5230", "#5b4a7a", "#80702a", "#38608c", "#7d4660", "#47704d")
_ANY: Final = ("", "any", "all", "generic", "global", "neutral", "cualquiera", "todas", "todos", "generica", "generico")


def slug(name: Name) -> str:
    return re.sub(r"[\W_]+", "-", folded(render(name, "en")).replace("'", "")).strip("-")[:150] or "entry"


class CatalogBuilder:
    """Each entry comes as the fields that its source gives. What it lacks is taken from its namesake, or guessed."""

    def __init__(self, base: Catalog) -> None:
        self._base = base
        self._tanks, self._cards, self._criticals = (
            NameIndex(base.tanks),
            NameIndex(base.cards),
            NameIndex(base.criticals),
        )
        self._entries: dict[type[CatalogEntry], dict[str, Any]] = {Nation: {}, TankType: {}, Card: {}, Critical: {}}
        self.name: Name = ""
        self.notes: list[Note] = []
        self.place: Text = ""

    def note(self, kind: Kind, cause: Message) -> None:
        self.notes.append(Note(kind, self.place, cause))

    def nation(self, name: str) -> str:
        """The id for a nation's name. One that is not known is added."""
        own = self._entries[Nation]
        if name in own:
            return name
        if key(name) in _ANY:
            return ANY_NATION
        found = nation_named(name, self._base) or next((n for n in own.values() if slug(name) == slug(n.name)), None)
        if found is None:
            fields = {"id": slug(name), "name": name, "colour": _COLOURS[len(own) % len(_COLOURS)]}
            found = Nation.validated(fields)
            self.note("guessed", msg("{name} is added as a new nation.", name=name))
        return str(own.setdefault(found.id, found).id)

    def add_nation(self, fields: Fields) -> None:
        nation = Nation.validated({"id": slug(fields["name"])} | fields)
        self._entries[Nation][nation.id] = nation

    def keywords(self, names: list[str], typos: bool = False) -> list[str]:
        for name in names:
            if not keyword_named(name, typos):
                self.note("flagged", msg("The keyword “{name}” will be printed, but not simulated.", name=name))
        return list(dict.fromkeys(keyword_named(name, typos) or name for name in names))

    def host(self, name: str) -> str:
        """One of the tanks that a card goes on."""
        if name.startswith("keyword:") or name in self._entries[TankType] or self._base.tank(name):
            return name
        keyword = keyword_named(name)
        named = (tank.id for tank in self._tanks.exactly(name))
        return next(named, f"keyword:{keyword}" if keyword else name if name == name.lower() else slug(name))

    def known_tank(self, fields: Fields) -> TankType | None:
        found = self._tanks.exactly(render(fields["name"], "en"))
        return next((tank for tank in found if tank.nation == fields.get("nation", tank.nation)), None)

    def known_card(self, fields: Fields, typos: bool) -> Card | None:
        name = render(fields["name"], "en")
        numbers = [term for term in terms(name) if term.isdigit()]
        like = (
            card
            for card in (self._cards.nearly(name, TYPO) if typos else ())
            if card.slot == fields.get("slot", card.slot)
            and numbers == [term for term in terms(render(card.name, "en")) if term.isdigit()]
        )
        return next(iter(self._cards.exactly(name)), None) or next(like, None)

    def add_tank(self, fields: Fields) -> None:
        name, known = fields["name"], self.known_tank(fields)
        if known:
            borrowed = ("nation", "crew_slots", "keywords", "length", "width", "turret")
            fields = {field: getattr(known, field) for field in borrowed} | fields | _translated(fields, known)
        elif "length" not in fields or "width" not in fields:
            self.note("guessed", msg("{name} lacks a hull size, so it takes the usual 60 × 30 mm.", name=name))
        if "nation" not in fields:
            self.note("guessed", msg("{name} has no nation, so any may take it.", name=name))
        if "crew_slots" not in fields:
            self.note("guessed", msg("{name} has no crew slots given, so it gets {n}.", name=name, n=USUAL_CREW))
        if not fields["points"]:
            self.note("flagged", msg("{name} costs nothing, which is probably a mistake.", name=name))
        self._add(TankType, {"nation": ANY_NATION, "crew_slots": USUAL_CREW} | fields, known)

    def add_card(self, fields: Fields, typos: bool = False) -> None:
        """With `effects` its ability is given in full. Otherwise its `text` is prose, which a namesake's replaces."""
        name, known = fields["name"], self.known_card(fields, typos)
        if known:
            if known not in self._cards.exactly(render(name, "en")):
                self.note("guessed", msg("“{text}” is read as {name}.", text=name, name=known.name))
            borrowed = {field: getattr(known, field) for field in ("nation", "slot", "hero", "only_on")}
            fields = borrowed | self._with_ability(fields, known)
        elif "slot" not in fields:
            self.note("guessed", msg("{name} has no slot that is known here, so it counts as equipment.", name=name))
        card = self._add(Card, {"slot": "equipment"} | fields, known)
        self._remark_on(card, bool(known))

    def add_critical(self, fields: Fields) -> None:
        known = next(iter(self._criticals.exactly(render(fields["name"], "en"))), None)
        if known:
            fields = {"repairable": known.repairable} | self._with_ability(fields, known)
        self._remark_on(self._add(Critical, fields, known), True)

    def _with_ability(self, fields: Fields, known: Card | Critical) -> Fields:
        if "effects" in fields:
            return fields
        ability = {"effects": known.effects} | ({"text": known.text} if known.text else {})
        return {field: value for field, value in fields.items() if field != "text"} | ability | {"name": known.name}

    def _remark_on(self, card: Card | Critical, may_be_blank: bool) -> None:
        if card.text:
            self.note("flagged", msg("{name} will be printed as typed, but not simulated.", name=card.name))
        elif not (card.effects or may_be_blank):
            self.note("flagged", msg("{name} has no ability.", name=card.name))

    def _add(self, model: type[E], fields: Fields, known: CatalogEntry | None) -> E:
        """One that is given again, as a generic card is in each nation's file, counts once."""
        entries, nation = self._entries[model], fields.get("nation", ANY_NATION)
        if len(entries) >= MAX_ITEMS:
            raise UserError(msg("a catalog can have at most {n} entries of a kind", n=MAX_ITEMS))
        if nation != ANY_NATION:
            self.nation(nation)
        stem = known.id if known else slug(fields["name"])
        # An id that is ours would replace our entry, which only its namesake should do.
        ours = self._base.tank(stem) if model is TankType else self._base.card(stem) if model is Card else None
        free = ours is None or (ours is known and ours.nation == nation)
        ids = [fields["id"]] if "id" in fields else [stem] * free + [f"{stem}-{nation}"[:200]]
        for id_ in ids:
            entry = model.validated(fields | {"id": id_})
            if dict(entries.setdefault(id_, entry)) == dict(entry):
                return entry
        if "id" in fields:
            raise UserError(msg("the id “{id}” is used more than once", id=fields["id"]))
        entry = entry.changed(id=fresh_id(stem, entries))
        self.note("flagged", msg("{name} is given again with other figures. Both are kept.", name=entry.name))
        entries[entry.id] = entry
        return entry

    def finished(self) -> Imported:
        kinds: dict[str, type[CatalogEntry]] = {
            "nations": Nation,
            "tanks": TankType,
            "cards": Card,
            "criticals": Critical,
        }
        # With no criticals of its own, a catalog keeps the bundled deck.
        found = {kind: list(self._entries[model].values()) for kind, model in kinds.items() if self._entries[model]}
        header = {"format": "hulldown-catalog", "version": VERSION, "name": self.name}
        notes = {(note.kind, str(note.cause)): note for note in reversed(self.notes)}
        return Imported(CatalogFile.validated(header | found), list(reversed(notes.values())))


def _translated(fields: Fields, known: CatalogEntry) -> Fields:
    return {"name": known.name} if isinstance(fields["name"], str) and "turret" not in fields else {}
