"""Tanks and cards from BattleScribe and New Recruit catalogues.

Only entries, their profiles, rules and costs are read. Modifiers and constraints are not.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Final

from hulldown_core.documents.catalog import ANY_NATION
from hulldown_core.documents.effects import Slot
from hulldown_core.documents.reader import FileError
from hulldown_core.formats.battlescribe.data_file import (
    ENTRY_TAGS,
    GROUP_TAGS,
    DataFile,
    characteristics,
    cost_of,
    has_cost_modifier,
    name_of,
    one_line,
)
from hulldown_core.formats.battlescribe.game_files import GameFiles, SelectionEntry
from hulldown_core.formats.catalog_builder import CatalogBuilder, Fields
from hulldown_core.formats.name_index import name_key
from hulldown_core.formats.vocabulary import FIGURES, slot_mentioned
from hulldown_core.text import UserError, msg

# What a catalogue's title has beside its nation, as in "German Platoon".
_TITLE_FILLER: Final = re.compile(r"(?i)\b(platoons?|forces?|army|tanks?|catalogue|company|list|pelot[oó]n)\b")
_HERO_MARKS: Final = "•●·∙*"  # in front of a name
_LONGEST_KEYWORD: Final = 200


def read_data_files(files: Sequence[DataFile], builder: CatalogBuilder, tick: Callable[[], object]) -> None:
    """Adds their tanks and cards to the builder, a game at a time."""
    for game_id in dict.fromkeys(file.game_id for file in files):
        game = GameFiles(file for file in files if file.game_id == game_id)
        _GameReader(game, builder).read(tick)


class _GameReader:
    def __init__(self, game: GameFiles, builder: CatalogBuilder) -> None:
        self._game = game
        self._builder = builder

    def read(self, tick: Callable[[], object]) -> None:
        builder = self._builder
        entries, broken_links = self._game.entries()
        for link in broken_links:
            builder.place = link.file.file_name
            cause = msg("“{text}” is in a file that was not given. Import them together.", text=link.name)
            builder.note("skipped", cause)
        self._require_a_tank_game(entries)
        for entry in entries:
            tick()
            builder.place = entry.offered_by.file_name
            try:
                self._read_entry(entry)
            except UserError as error:
                builder.note("skipped", msg("{place}: {cause}", place=name_of(entry.element), cause=error.message))
        builder.name = builder.name or self._game.files[0].title

    def _require_a_tank_game(self, entries: list[SelectionEntry]) -> None:
        """It has a tank, or most of its entries are cards that are known."""
        if any(self._game.tank_profile(entry) for entry in entries):
            return
        names = [name_of(entry.element) for entry in entries]
        known_cards = [name for name in names if self._builder.card_namesake({"name": name}, typos=False)]
        if 2 * len(known_cards) <= len(entries):
            cause = msg(
                "nothing in it has an initiative, an attack, a defence and a hull. Choose the catalogues (.cat or"
                " .catz) of TANKS or a sister game, with their .gst or .gstz; other games cannot be imported"
            )
            raise FileError(self._game.files[-1].file_name, cause)

    def _read_entry(self, entry: SelectionEntry) -> None:
        game = self._game
        if profile := game.tank_profile(entry):
            self._read_tank(entry, profile)
        elif not (game.profiles(entry) or game.rules(entry).elements or cost_of(entry.element)):
            cause = msg("“{text}” has no figures, ability or cost.", text=name_of(entry.element))
            self._builder.note("skipped", cause)
        elif not game.contains_a_tank(entry):  # or else it is a unit, whose cost goes to that tank
            self._read_card(entry)

    def _common_fields(self, entry: SelectionEntry, unit_cost: float = 0) -> Fields:
        """The name, the points and the nation."""
        name = name_of(entry.element).lstrip(_HERO_MARKS + " ")
        if not name:
            raise UserError(msg("an entry has no name"))
        link_costs = {cost_of(link) for link in entry.offered_by.links_to(entry.element)}
        points = cost_of(entry.element) + min(link_costs, default=0) + unit_cost
        if len(link_costs) > 1 or has_cost_modifier(entry.element):
            self._builder.note("guessed", msg("The cost of {name} varies; {n} is taken.", name=name, n=points))
        return {"name": name, "points": points, "nation": self._nation_of(entry.offered_by)}

    def _nation_of(self, file: DataFile) -> str:
        if file.is_shared:
            return ANY_NATION
        return self._builder.nation_id(_TITLE_FILLER.sub("", file.title).strip(" -:") or file.title)

    def _read_tank(self, entry: SelectionEntry, profile: dict[str | None, str]) -> None:
        builder = self._builder
        fields = self._common_fields(entry, _unit_cost(entry))
        for figure in FIGURES:
            fields[figure] = self._figure(profile[figure], fields["name"])
        if crew_slots := profile.get("crew_slots"):
            fields["crew_slots"] = self._figure(crew_slots, fields["name"])

        lacks_rules = self._game.rules(entry).incomplete
        if lacks_rules:
            cause = msg(
                "Some rules are in a file that was not given, probably the .gst or .gstz. Import them together."
            )
            builder.note("flagged", cause)
        borrows_keywords = lacks_rules and builder.tank_namesake(fields)
        if not borrows_keywords:
            fields["keywords"] = builder.keyword_ids(self._keyword_names(entry, profile), typos=True)
        builder.add_tank(fields)

    def _figure(self, value: str, tank_name: str) -> int:
        """The number that a value such as "5+" starts with. A dash is 0."""
        found = re.match(r"[0-9]{1,9}|[-–—]$", value)
        if found is None:
            raise UserError(msg("“{text}” is not a number", text=value[:40]))
        number = int(found[0]) if found[0].isdigit() else 0
        if value != str(number):
            cause = msg("“{text}” is read as {name}.", text=value[:40], name=number)
            self._builder.note("guessed", msg("{place}: {cause}", place=tank_name, cause=cause))
        return number

    def _keyword_names(self, entry: SelectionEntry, tank_profile: dict[str | None, str]) -> list[str]:
        """A keyword may be a rule, a small profile of its own, or listed in the tank's profile."""
        names = [name_of(rule) for rule in self._game.rules(entry).elements]
        for profile in self._game.profiles(entry):
            if len(characteristics(profile)) < len(FIGURES):
                names.append(name_of(profile))
        names += re.split(r"[,;]", tank_profile.get("keywords", ""))
        return [name.strip()[:_LONGEST_KEYWORD] for name in names if name_key(name) not in ("", "authorinfo")]

    def _read_card(self, entry: SelectionEntry) -> None:
        fields = self._common_fields(entry)
        if slot := self._slot(entry):
            fields["slot"] = slot
        if sentences := self._ability(entry):
            fields["text"] = " ".join(sentences)
        if name_of(entry.element).startswith(tuple(_HERO_MARKS)):
            fields["hero"] = True
        # The oldest files repeat the generic cards under each nation.
        namesake = self._builder.card_namesake(fields, typos=True)
        if namesake and namesake.nation == ANY_NATION:
            fields["nation"] = ANY_NATION
        self._builder.add_card(fields, typos=True)

    def _slot(self, entry: SelectionEntry) -> Slot | None:
        for clue in self._slot_clues(entry):
            if slot := slot_mentioned(clue):
                return slot
        return None

    def _slot_clues(self, entry: SelectionEntry) -> Iterator[str]:
        """The names that may give away a card's slot, the most reliable first."""
        profiles = self._game.profiles(entry)
        for profile in profiles:
            type_id = profile.get("profileTypeId", profile.get("typeId"))
            if profile_type := self._game.find(type_id, entry.defined_in):
                yield name_of(profile_type.element)
        for profile in profiles:
            yield profile.get("profileTypeName", profile.get("typeName", ""))
        for profile in profiles:
            yield from (cell.name for cell in characteristics(profile))
        for group in entry.defined_in.ancestors(entry.element, GROUP_TAGS):
            yield name_of(group)

    def _ability(self, entry: SelectionEntry) -> list[str]:
        """The prose in a card's profiles, or else in its rules."""
        sentences = []
        for profile in self._game.profiles(entry):
            sentences += [cell.value for cell in characteristics(profile) if cell.value]
        if sentences:
            return sentences
        return [one_line(rule.findtext("description") or name_of(rule)) for rule in self._game.rules(entry).elements]


def _unit_cost(tank: SelectionEntry) -> float:
    """A tank with no cost of its own takes that of the unit, the entry around it."""
    unit = next(tank.defined_in.ancestors(tank.element, ENTRY_TAGS), None)
    if unit is None or cost_of(tank.element):
        return 0
    return cost_of(unit)
