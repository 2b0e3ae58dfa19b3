"""Entries from other people's data, matched to the known ones by name and gathered into one catalog."""

import re
from typing import Any, Final, TypeAlias, TypeVar

from hulldown_core.documents import CatalogFile
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.limits import MAX_ITEMS
from hulldown_core.documents.model import VERSION, fresh_id
from hulldown_core.formats.name_index import TYPO_LIKENESS, NameIndex, name_key, name_terms, nation_named
from hulldown_core.formats.notes import Imported, Note, NoteKind
from hulldown_core.formats.vocabulary import keyword_named
from hulldown_core.text import Message, Name, Text, UserError, folded, msg, render

E = TypeVar("E", bound=CatalogEntry)
Fields: TypeAlias = dict[str, Any]  # some of an entry's, not yet validated

USUAL_CREW: Final = 4
_LONGEST_SLUG: Final = 150
_LONGEST_ID: Final = 200
_NEW_NATION_COLOURS: Final = ("#3f6b73", "#7a5230", "#5b4a7a", "#80702a", "#38608c", "#7d4660", "#47704d")
_ANY_NATION_NAMES: Final = (
    *("", "any", "all", "generic", "global", "neutral"),
    *("cualquiera", "todas", "todos", "generica", "generico"),
)
_BORROWED_BY_TANKS: Final = {"nation", "crew_slots", "keywords", "length", "width", "turret"}
_BORROWED_BY_CARDS: Final = {"nation", "slot", "hero", "only_on"}


class CatalogBuilder:
    """Gathers a catalog from entries that come as whichever fields their source gives.

    What an entry lacks is borrowed from its namesake, the entry of that name in the base catalog, or else guessed.
    """

    def __init__(self, base: Catalog) -> None:
        self.name: Name = ""
        self.place: Text = ""  # where the reader is in its input, for notes
        self._notes: list[Note] = []
        self._base = base
        self._base_tanks = NameIndex(base.tanks)
        self._base_cards = NameIndex(base.cards)
        self._base_criticals = NameIndex(base.criticals)
        self._nations: dict[str, Nation] = {}
        self._tanks: dict[str, TankType] = {}
        self._cards: dict[str, Card] = {}
        self._criticals: dict[str, Critical] = {}

    def note(self, kind: NoteKind, cause: Message) -> None:
        self._notes.append(Note(kind, self.place, cause))

    def build(self) -> Imported:
        fields: Fields = {"format": "hulldown-catalog", "version": VERSION, "name": self.name}
        kinds: dict[str, list[CatalogEntry]] = {
            "nations": list(self._nations.values()),
            "tanks": list(self._tanks.values()),
            "cards": list(self._cards.values()),
            "criticals": list(self._criticals.values()),
        }
        # An empty kind is left unset: with no criticals of its own, a catalog keeps the bundled deck.
        fields |= {kind: entries for kind, entries in kinds.items() if entries}
        return Imported(CatalogFile.validated(fields), _without_repeats(self._notes))

    def nation_id(self, name: str) -> str:
        """The id for a nation's name. The nation is added to the catalog, as a new one if need be."""
        if name in self._nations:
            return name
        if name_key(name) in _ANY_NATION_NAMES:
            return ANY_NATION
        nation = nation_named(name, self._base) or self._added_nation(name) or self._new_nation(name)
        self._nations.setdefault(nation.id, nation)
        return nation.id

    def _added_nation(self, name: str) -> Nation | None:
        return next((nation for nation in self._nations.values() if _slug(nation.name) == _slug(name)), None)

    def _new_nation(self, name: str) -> Nation:
        colour = _NEW_NATION_COLOURS[len(self._nations) % len(_NEW_NATION_COLOURS)]
        nation = Nation.validated({"id": _slug(name), "name": name, "colour": colour})
        self.note("guessed", msg("{name} is added as a new nation.", name=name))
        return nation

    def keyword_ids(self, names: list[str], typos: bool = False) -> list[str]:
        """A keyword that is not known stays as it was typed."""
        ids = []
        for name in names:
            keyword = keyword_named(name, typos)
            if not keyword:
                self.note("flagged", msg("The keyword “{name}” will be printed, but not simulated.", name=name))
            ids.append(keyword or name)
        return list(dict.fromkeys(ids))

    def only_on_id(self, name: str) -> str:
        """How a card's `only_on` refers to the tank or the keyword of that name."""
        if name.startswith("keyword:") or name in self._tanks or self._base.tank(name):
            return name
        if tanks := self._base_tanks.exact_matches(name):
            return tanks[0].id
        if keyword := keyword_named(name):
            return f"keyword:{keyword}"
        return name if name == name.lower() else _slug(name)

    def tank_namesake(self, fields: Fields) -> TankType | None:
        """If the fields give a nation, it must be of that nation."""
        for tank in self._base_tanks.exact_matches(_english_name(fields)):
            if tank.nation == fields.get("nation", tank.nation):
                return tank
        return None

    def card_namesake(self, fields: Fields, typos: bool) -> Card | None:
        """A different slot, or a different number in the name, is another card and not a typo."""
        name = _english_name(fields)
        if exact := self._base_cards.exact_matches(name):
            return exact[0]
        if not typos:
            return None
        for card in self._base_cards.close_matches(name, TYPO_LIKENESS):
            if card.slot == fields.get("slot", card.slot) and _numbers_in(card.name) == _numbers_in(name):
                return card
        return None

    def add_nation(self, fields: Fields) -> None:
        nation = Nation.validated({"id": _slug(fields["name"])} | fields)
        self._nations[nation.id] = nation

    def add_tank(self, fields: Fields) -> None:
        name = fields["name"]
        namesake = self.tank_namesake(fields)
        if namesake:
            # Only Hulldown's own sheets give a turret, and their names are to come back as they went out.
            if isinstance(name, str) and "turret" not in fields:
                fields = fields | {"name": namesake.name}
            fields = namesake.model_dump(include=_BORROWED_BY_TANKS) | fields
        elif "length" not in fields or "width" not in fields:
            self.note("guessed", msg("{name} lacks a hull size, so it takes the usual 60 × 30 mm.", name=name))
        if "nation" not in fields:
            self.note("guessed", msg("{name} has no nation, so any may take it.", name=name))
        if "crew_slots" not in fields:
            self.note("guessed", msg("{name} has no crew slots given, so it gets {n}.", name=name, n=USUAL_CREW))
        if not fields["points"]:
            self.note("flagged", msg("{name} costs nothing, which is probably a mistake.", name=name))
        self._add(TankType, self._tanks, {"nation": ANY_NATION, "crew_slots": USUAL_CREW} | fields, namesake)

    def add_card(self, fields: Fields, typos: bool = False) -> None:
        name = fields["name"]
        namesake = self.card_namesake(fields, typos)
        if namesake:
            if namesake not in self._base_cards.exact_matches(_english_name(fields)):
                self.note("guessed", msg("“{text}” is read as {name}.", text=name, name=namesake.name))
            fields = namesake.model_dump(include=_BORROWED_BY_CARDS) | _with_ability_of(namesake, fields)
        elif "slot" not in fields:
            self.note("guessed", msg("{name} has no slot that is known here, so it counts as equipment.", name=name))
        card = self._add(Card, self._cards, {"slot": "equipment"} | fields, namesake)
        self._flag_prose(card)
        if not (card.text or card.effects or namesake):
            self.note("flagged", msg("{name} has no ability.", name=card.name))

    def add_critical(self, fields: Fields) -> None:
        namesake = next(iter(self._base_criticals.exact_matches(_english_name(fields))), None)
        if namesake:
            fields = {"repairable": namesake.repairable} | _with_ability_of(namesake, fields)
        self._flag_prose(self._add(Critical, self._criticals, fields, namesake))

    def _flag_prose(self, card: Card | Critical) -> None:
        if card.text:
            self.note("flagged", msg("{name} will be printed as typed, but not simulated.", name=card.name))

    def _add(self, model: type[E], entries: dict[str, E], fields: Fields, namesake: CatalogEntry | None) -> E:
        """Adds the entry under the first id that is free.

        One that is given again, as a generic card is in each nation's file, counts once.
        """
        if len(entries) >= MAX_ITEMS:
            raise UserError(msg("a catalog can have at most {n} entries of a kind", n=MAX_ITEMS))
        nation = fields.get("nation", ANY_NATION)
        if nation != ANY_NATION:
            self.nation_id(nation)
        stem = namesake.id if namesake else _slug(fields["name"])
        ids = [fields["id"]] if "id" in fields else self._possible_ids(model, stem, nation, namesake)
        for id_ in ids:
            entry = model.validated(fields | {"id": id_})
            holder = entries.setdefault(id_, entry)
            if dict(holder) == dict(entry):
                return entry
        if "id" in fields:
            raise UserError(msg("the id “{id}” is used more than once", id=fields["id"]))
        entry = entry.changed(id=fresh_id(stem, entries))
        self.note("flagged", msg("{name} is given again with other figures. Both are kept.", name=entry.name))
        entries[entry.id] = entry
        return entry

    def _possible_ids(self, model: type[E], stem: str, nation: str, namesake: CatalogEntry | None) -> list[str]:
        """A base entry's id would replace that entry, which only its namesake of the same nation should do."""
        replaced: TankType | Card | None = None
        if model is TankType:
            replaced = self._base.tank(stem)
        elif model is Card:
            replaced = self._base.card(stem)
        with_nation = f"{stem}-{nation}"[:_LONGEST_ID]
        if replaced is None or (replaced is namesake and replaced.nation == nation):
            return [stem, with_nation]
        return [with_nation]


def _slug(name: Name) -> str:
    """An id made from a name."""
    words = folded(render(name, "en")).replace("'", "")
    return re.sub(r"[\W_]+", "-", words).strip("-")[:_LONGEST_SLUG] or "entry"


def _english_name(fields: Fields) -> str:
    return render(fields["name"], "en")


def _numbers_in(name: Name) -> list[str]:
    return [term for term in name_terms(render(name, "en")) if term.isdigit()]


def _with_ability_of(namesake: Card | Critical, fields: Fields) -> Fields:
    """With `effects` an ability is given in full. Otherwise its `text` is prose, which the namesake's replaces."""
    if "effects" in fields:
        return fields
    fields = fields | {"name": namesake.name, "effects": namesake.effects}
    fields.pop("text", None)
    if namesake.text:
        fields["text"] = namesake.text
    return fields


def _without_repeats(notes: list[Note]) -> list[Note]:
    """Of notes that say the same, the first is kept, and is listed where the last was."""
    distinct = {(note.kind, str(note.cause)): note for note in reversed(notes)}
    return list(reversed(distinct.values()))
