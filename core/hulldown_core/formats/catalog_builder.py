"""Entries from other people's data, matched to the known ones by name and gathered into one catalog."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, Final, TypeAlias, TypeVar

from hulldown_core.documents import CatalogFile
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.limits import MAX_ITEMS
from hulldown_core.documents.model import VERSION
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.editing.home_made import slug
from hulldown_core.formats.abilities import read_ability
from hulldown_core.formats.countries import country_named
from hulldown_core.formats.name_index import TYPO_LIKENESS, NameIndex, name_key, name_terms, nation_named
from hulldown_core.formats.namesakes import could_be_rule_of, says_the_same, with_other_bonuses
from hulldown_core.formats.notes import Imported, NameSuggestion, Note, NoteKind
from hulldown_core.formats.vocabulary import keyword_named
from hulldown_core.skirmish.keywords import keyword_rule
from hulldown_core.skirmish.wording import card_text, describe
from hulldown_core.text import Message, Name, Text, UserError, msg, render

E = TypeVar("E", bound=CatalogEntry)
Fields: TypeAlias = dict[str, Any]  # some of an entry's, not yet validated

USUAL_CREW: Final = 4
AS_TYPED: Final = "typed"  # the two answers about a namesake's ability
AS_KNOWN: Final = "known"
EVERY_NAMESAKE: Final = "{namesakes}"  # the key of one answer for them all
_LONGEST_ID: Final = 200
_NEW_NATION_COLOURS: Final = ("#3f6b73", "#7a5230", "#5b4a7a", "#80702a", "#38608c", "#7d4660", "#47704d")
_ANY_NATION_NAMES: Final = (
    *("", "any", "all", "generic", "global", "neutral"),
    *("cualquiera", "todas", "todos", "generica", "generico"),
)
_BORROWED_BY_TANKS: Final = {"nation", "crew_slots", "keywords", "length", "width", "turret"}
_BORROWED_ACROSS_GAMES: Final = {"length", "width", "turret"}
_BORROWED_BY_CARDS: Final = {"nation", "slot", "hero", "only_on"}


class CatalogBuilder:
    """Gathers a catalog from entries that come as whichever fields their source gives.

    What an entry lacks is borrowed from its namesake, the entry of that name in the base catalog, or else guessed.
    """

    def __init__(self, base: Catalog, answers: Mapping[str, str] | None = None) -> None:
        self.name: Name = ""
        self.place: Text = ""  # where the reader is in its input, for notes
        self._notes: list[Note] = []
        self._base = base
        self._answers = answers or {}
        self._base_tanks = NameIndex(base.tanks)
        self._base_cards = NameIndex(base.cards)
        self._base_criticals = NameIndex(base.criticals)
        self._nations: dict[str, Nation] = {}
        self._nations_by_name: dict[str, Nation] = {}
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        self._tanks: dict[str, TankType] = {}
        self._cards: dict[str, Card] = {}
        self._criticals: dict[str, Critical] = {}

    def note(self, kind: NoteKind, cause: Message, topic: Message | None = None, subject: Text = "") -> None:
        """Several with one topic are listed under it, each by its subject, or else by what its cause names."""
        named: Any = cause.values.get("name") or cause.values.get("text", "")
        self._notes.append(Note(kind, self.place, cause, topic=topic, subject=subject or named))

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
        if nation.id not in self._nations:
            self._keep_nation(nation)
        return nation.id

    def knows_nation(self, name: str) -> bool:
        return bool(nation_named(name, self._base) or self._added_nation(name))

    def _added_nation(self, name: str) -> Nation | None:
        """By any of its names, so that a sheet of Italian cards goes with one of tanks from Italy."""
        return self._nations_by_name.get(_nation_key(name))

    def _keep_nation(self, nation: Nation) -> None:
        self._nations[nation.id] = nation
        self._nations_by_name.setdefault(_nation_key(nation.name), nation)

    def _new_nation(self, name: str) -> Nation:
        colour = _NEW_NATION_COLOURS[len(self._nations) % len(_NEW_NATION_COLOURS)]
        nation = Nation.validated({"id": slug(name), "name": name, "colour": colour})
        self.note("guessed", msg("{name} is added as a new nation.", name=name), msg("Added as new nations"))
        return nation

    def keyword_ids(self, names: list[str], typos: bool = False) -> list[str]:
        """A keyword that is not known stays as it was typed."""
        return list(dict.fromkeys(keyword_named(name, typos) or self.printed_keyword(name) for name in names))

    def sister_keyword(self, name: str, rule: str) -> str:
        """In another game a likeness is no typo, a number makes it another keyword, and its rule may differ."""
        keyword = keyword_named(name) if "(" not in name else None
        if keyword:
            known = keyword_rule(keyword, HouseRules(coordinated_fire="keyword"))
            if not rule or self._judge(name, rule, known, could_be_rule_of(keyword, rule)):
                return keyword
        return self.printed_keyword(name.capitalize() if name == keyword else name)

    def printed_keyword(self, name: str) -> str:
        cause = msg("The keyword “{name}” will be printed, but not simulated.", name=name)
        self.note("flagged", cause, msg("Keywords that will be printed, but not simulated"))
        return name

    def only_on_id(self, name: str) -> str:
        """How a card's `only_on` refers to the tank or the keyword of that name."""
        if name.startswith("keyword:") or name in self._tanks or self._base.tank(name):
            return name
        if tanks := self._base_tanks.exact_matches(name):
            return tanks[0].id
        if keyword := keyword_named(name):
            return f"keyword:{keyword}"
        return name if name == name.lower() else slug(name)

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
            return next((card for card in exact if card.from_game == fields.get("from_game")), exact[0])
        if not typos:
            return None
        for card in self._base_cards.close_matches(name, TYPO_LIKENESS):
            if card.slot == fields.get("slot", card.slot) and _numbers_in(card.name) == _numbers_in(name):
                return card
        return None

    def add_nation(self, fields: Fields) -> None:
        self._keep_nation(Nation.validated({"id": slug(fields["name"])} | fields))

    def add_tank(self, fields: Fields) -> TankType:
        name = fields["name"]
        namesake = self.tank_namesake(fields)
        if namesake and namesake.from_game != fields.get("from_game"):  # the same vehicle, under other rules
            if "turret" not in fields:
                fields = {"looks_like": namesake.looks_like or namesake.id} | fields
            fields = namesake.model_dump(include=_BORROWED_ACROSS_GAMES) | fields
        elif namesake:
            # Only Hulldown's own sheets give a turret, and their entries are to come back as they went out.
            if "turret" not in fields:
                fields = namesake.model_dump(include=set(TankType.DESCRIPTIVE), exclude_unset=True) | fields
                if isinstance(name, str):
                    fields["name"] = namesake.name
            fields = namesake.model_dump(include=_BORROWED_BY_TANKS) | fields
        elif "length" not in fields or "width" not in fields:
            cause = msg("{name} lacks a hull size, so it takes the usual 60 × 30 mm.", name=name)
            self.note("guessed", cause, msg("Tanks with no hull size, which take the usual 60 × 30 mm"))
        if "nation" not in fields:
            cause = msg("{name} has no nation, so any may take it.", name=name)
            self.note("guessed", cause, msg("Tanks with no nation, which any may take"))
        if "crew_slots" not in fields:
            cause = msg("{name} has no crew slots given, so it gets {n}.", name=name, n=USUAL_CREW)
            self.note("guessed", cause, msg("Tanks with no crew slots given, which get {n}", n=USUAL_CREW))
        if not fields["points"]:
            cause = msg("{name} costs nothing, which is probably a mistake.", name=name)
            self.note("flagged", cause, msg("Tanks that cost nothing"))
        return self._add(TankType, self._tanks, {"nation": ANY_NATION, "crew_slots": USUAL_CREW} | fields, namesake)

    def add_card(self, fields: Fields, typos: bool = False) -> None:
        name = fields["name"]
        namesake = self.card_namesake(fields, typos)
        if namesake and namesake not in self._base_cards.exact_matches(_english_name(fields)):
            # A name that is only alike may be another card's, so its ability must bear the guess out.
            if fields.get("text") and not says_the_same(fields["text"], namesake, self._base):
                namesake = None
            else:
                cause = msg("“{text}” is read as {name}.", text=name, name=namesake.name)
                self.note(
                    "guessed", cause, msg("Names that are read as others"), msg("{a} → {b}", a=name, b=namesake.name)
                )
        fields = self._with_ability(fields, namesake)
        if namesake:
            same_game = namesake.from_game == fields.get("from_game")
            fields = namesake.model_dump(include=_BORROWED_BY_CARDS if same_game else {"slot"}) | fields
        elif "slot" not in fields:
            cause = msg("{name} has no slot that is known here, so it counts as equipment.", name=name)
            self.note("guessed", cause, msg("Cards with no slot that is known here, which count as equipment"))
        card = self._add(Card, self._cards, {"slot": "equipment"} | fields, namesake)
        self._flag_prose(card)
        if not (card.text or card.effects or namesake):
            self.note("flagged", msg("{name} has no ability.", name=card.name), msg("Cards with no ability"))

    def add_critical(self, fields: Fields) -> None:
        namesake = next(iter(self._base_criticals.exact_matches(_english_name(fields))), None)
        fields = self._with_ability(fields, namesake)
        if namesake:
            fields = {"repairable": namesake.repairable} | fields
        self._flag_prose(self._add(Critical, self._criticals, fields, namesake))

    def _with_ability(self, fields: Fields, namesake: Card | Critical | None) -> Fields:
        """With `effects` an ability is given in full. Otherwise its `text` is prose, played as far as it can be."""
        if "effects" in fields:
            return fields
        prose = fields.get("text", "")
        others = {name: value for name, value in fields.items() if name != "text"}
        if namesake and (not prose or self._plays_as(namesake, prose)):
            effects, text = namesake.effects, namesake.text
        else:
            effects, text = (namesake and with_other_bonuses(prose, namesake, self._base)) or read_ability(prose)
        if namesake:
            others["name"] = namesake.name
        return others | {"effects": effects} | ({"text": text} if text else {})

    def _plays_as(self, namesake: Card | Critical, prose: Name) -> bool:
        """Whether the prose gives way to the namesake's ability. Unless they plainly agree, the user is shown both."""
        effects, unread = read_ability(prose)
        if prose == namesake.text or (not unread and not namesake.text and set(effects) == set(namesake.effects)):
            return True
        return self._judge(namesake.name, prose, self._wording(namesake), says_the_same(prose, namesake, self._base))

    def _judge(self, name: Text, prose: Name, known: Text, seems_alike: bool) -> bool:
        """Whether a known name has its known ability. The user sees both texts, and may answer otherwise."""
        typed = " ".join(render(prose, "en").split())
        question = f"{render(name, 'en')}: {typed}"
        answer = self._answers.get(question) or self._answers.get(EVERY_NAMESAKE)
        is_alike = answer == AS_KNOWN if answer else seems_alike
        kind: NoteKind = "guessed" if is_alike else "flagged"
        if is_alike:
            topic = msg("Played as the known cards and keywords of their names, which they seem to reword")
            cause = msg(
                "{name} says “{text}”, and is played as the known one: “{known}”", name=name, text=typed, known=known
            )
            other_way = NameSuggestion(AS_TYPED, msg("Keep what was typed"))
        else:
            topic = msg("Kept as typed, unlike the known cards and keywords of their names")
            cause = msg(
                "{name} is kept as typed: “{text}” The known one of that name says: “{known}”",
                name=name,
                text=typed,
                known=known,
            )
            other_way = NameSuggestion(AS_KNOWN, msg("Use the known ability"))
        self._notes.append(Note(kind, self.place, cause, question, (other_way,), topic, name))
        return is_alike

    def _wording(self, card: Card | Critical) -> Text:
        if isinstance(card, Card):
            return card_text(card, self._base)
        return msg("{sentences: }", sentences=[describe(effect, self._base) for effect in card.effects] or ["–"])

    def _flag_prose(self, card: Card | Critical) -> None:
        if card.text and card.effects:
            cause = msg("{name} is simulated in part. The rest will be printed as typed.", name=card.name)
            self.note("flagged", cause, msg("Cards that are simulated in part, with the rest printed as typed"))
        elif card.text:
            cause = msg("{name} will be printed as typed, but not simulated.", name=card.name)
            self.note("flagged", cause, msg("Cards that will be printed as typed, but not simulated"))

    def _add(self, model: type[E], entries: dict[str, E], fields: Fields, namesake: CatalogEntry | None) -> E:
        """Adds the entry under the first id that is free.

        One that is given again, as a generic card is in each nation's file, counts once.
        """
        if len(entries) >= MAX_ITEMS:
            raise UserError(msg("a catalog can have at most {n} entries of a kind", n=MAX_ITEMS))
        nation = fields.get("nation", ANY_NATION)
        if nation != ANY_NATION:
            self.nation_id(nation)
        stem = namesake.id if namesake else slug(fields["name"])
        ids = [fields["id"]] if "id" in fields else self._possible_ids(model, stem, fields, namesake)
        is_a_second_version = False
        for id_ in ids:
            entry = model.validated(fields | {"id": id_})
            holder = entries.setdefault(id_, entry)
            if dict(holder) == dict(entry):
                if is_a_second_version:
                    self._flag_repeat(entry)
                return entry
            is_a_second_version = all(dict(holder).get(key) == dict(entry).get(key) for key in ("name", "nation"))
        if "id" in fields:
            raise UserError(msg("the id “{id}” is used more than once", id=fields["id"]))
        entry = entry.changed(id=next(id_ for id_ in self._numbered_ids(stem) if id_ not in entries))
        self._flag_repeat(entry)
        entries[entry.id] = entry
        return entry

    def _numbered_ids(self, stem: str) -> Iterator[str]:
        """Each goes on from the last that was asked for."""
        return (f"{stem}-{number}" for number in self._numbers[stem])

    def _flag_repeat(self, entry: CatalogEntry) -> None:
        cause = msg("{name} is given again with other figures. Both are kept.", name=entry.name)
        self.note("flagged", cause, msg("Given again with other figures, and kept both ways"))

    def _possible_ids(self, model: type[E], stem: str, fields: Fields, namesake: CatalogEntry | None) -> list[str]:
        """A base entry's id would replace that entry, which only its namesake of the same nation and game should do."""
        replaced: TankType | Card | None = None
        if model is TankType:
            replaced = self._base.tank(stem)
        elif model is Card:
            replaced = self._base.card(stem)
        nation, game = fields.get("nation", ANY_NATION), fields.get("from_game")
        if game and replaced and replaced.from_game != game:
            stem, replaced = f"{stem}-{slug(game)}"[:_LONGEST_ID], None
        with_nation = f"{stem}-{nation}"[:_LONGEST_ID]
        if replaced is None or (replaced is namesake and (replaced.nation, replaced.from_game) == (nation, game)):
            return [stem, with_nation]
        return [with_nation]


def _nation_key(name: Name) -> str:
    return country_named(render(name, "en")) or slug(name)


def _english_name(fields: Fields) -> str:
    return render(fields["name"], "en")


def _numbers_in(name: Name) -> list[str]:
    return [term for term in name_terms(render(name, "en")) if term.isdigit()]


def _without_repeats(notes: list[Note]) -> list[Note]:
    """Of notes that say the same, the first is kept, and is listed where the last was."""
    distinct = {(note.kind, render(note.cause, "en")): note for note in reversed(notes)}
    return list(reversed(distinct.values()))
