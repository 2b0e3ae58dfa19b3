"""A tank's figures, nation and keywords."""

import re
from typing import Final

from hulldown_core.documents.catalog import TankType
from hulldown_core.formats.battlescribe.data_file import CREDITS, Characteristic, one_line
from hulldown_core.formats.battlescribe.entries import EntryReader
from hulldown_core.formats.battlescribe.game_files import EntryInfo, GameFiles, Node
from hulldown_core.formats.battlescribe.offers import TankOffer
from hulldown_core.formats.catalog_builder import CatalogBuilder, Fields
from hulldown_core.formats.name_index import name_key, name_terms
from hulldown_core.formats.vocabulary import FIGURES, field_named, slot_mentioned
from hulldown_core.skirmish.keywords import KEYWORDS
from hulldown_core.text import UserError, msg

_LONGEST_KEYWORD: Final = 200
_NUMBERS: Final = (*FIGURES, "crew_slots", "year")
_RENAMED: Final = {"firepower": msg("attack"), "survivability": msg("defence")}
_KEYWORD_FOR_MOBILITY: Final = {"2": "", "3": "Fast"}  # it is how many moves a tank has


def read_tank(tank: TankOffer, reader: EntryReader) -> TankType:
    builder = reader.builder
    info = reader.game.info(tank.node)
    assert info.tank_profile
    fields = reader.common_fields([tank.node], tank.unit.cost if tank.unit else 0)
    keywords = _rules(info)
    others: list[str] = []
    for cell in info.tank_profile.cells:
        field, value = field_named(cell.name), one_line(cell.value)
        if field in FIGURES or (field in _NUMBERS and value):
            fields[field] = _figure(cell, fields["name"], builder)
        elif not name_key(value):
            continue
        elif field == "nation":
            fields["nation"] = builder.nation_id(value)
        elif field == "keywords":
            keywords = dict.fromkeys(map(str.strip, re.split(r"[,;]", value)), "") | keywords
        elif name_key(cell.name) == "mobility":
            keywords.setdefault(_KEYWORD_FOR_MOBILITY.get(value, f"{cell.name} ({value})"), "")
            builder.note("guessed", msg("Mobility 2 is read as the usual two moves, and 3 as Fast."))
        else:
            others.append(f"{cell.name}: {value}")
            cause = msg("The statistic “{name}” will be printed, but not simulated.", name=cell.name)
            builder.note("flagged", cause, msg("Statistics that will be printed, but not simulated"))
    if others:
        fields["flavour"] = " · ".join(others)
    if reader.sister_game and "crew_slots" not in fields and (seats := _crew_seats(tank.node, reader.game)):
        fields["crew_slots"] = seats
    if "nation" not in fields:
        fields["nation"] = reader.nation_of(tank.catalogue)

    if info.incomplete:
        cause = msg("Some rules are in a file that was not given, probably the .gst or .gstz. Import them together.")
        builder.note("flagged", cause)
    borrows_keywords = info.incomplete and not reader.sister_game and builder.tank_namesake(fields)
    if not borrows_keywords:
        fields |= _keyword_fields(keywords, reader)
    for profile in info.profiles:
        if profile != info.tank_profile and len(profile.cells) >= len(FIGURES):
            name = profile.element.get("typeName") or profile.name
            builder.note(
                "skipped", msg("The profile “{name}” is not read.", name=name), msg("Profiles that are not read")
            )
    return builder.add_tank(fields)


def _figure(cell: Characteristic, tank_name: str, builder: CatalogBuilder) -> int:
    """The number that a value such as "5+" starts with. A dash is 0."""
    value = one_line(cell.value)
    found = re.match(r"[0-9]{1,9}|[-–—]$", value)
    if found is None:
        raise UserError(msg("“{text}” is not a number", text=value[:40]))
    number = int(found[0]) if found[0].isdigit() else 0
    if value != str(number):
        cause = msg("“{text}” is read as {name}.", text=value[:40], name=number)
        cause = msg("{place}: {cause}", place=tank_name, cause=cause)
        builder.note("guessed", cause, msg("Figures that are not plain numbers"), cause)
    if figure := _RENAMED.get(name_key(cell.name)):
        builder.note("guessed", msg("“{text}” is read as {name}.", text=cell.name, name=figure))
    return number


def _rules(info: EntryInfo) -> dict[str, str]:
    """The text for each name. A keyword may be a rule, or a small profile of its own."""
    rules = {rule.name: one_line(rule.description) for rule in info.rules}
    for profile in info.profiles:
        if len(profile.cells) < len(FIGURES):
            rules[profile.name] = one_line(" ".join(cell.value for cell in profile.cells))
    return rules


def _crew_seats(tank: Node, game: GameFiles) -> int | None:
    """From its group for crew: that group's limit, or how many seats it lists, each with cards to choose from."""
    for group in game.choices_in(tank):
        if not group.is_entry and "crew" in name_terms(group.name) and not slot_mentioned(group.name):
            seats = [seat for seat in game.choices_in(group) if seat.is_entry and game.choices_in(seat)]
            return group.limit or len(seats) or None
    return None


def _keyword_fields(rules: dict[str, str], reader: EntryReader) -> Fields:
    keywords: list[str] = []
    texts: dict[str, str] = {}
    for full_name, text in rules.items():
        name = full_name[:_LONGEST_KEYWORD]
        if name_key(name) in ("", CREDITS):
            continue
        if reader.sister_game:
            keyword = reader.builder.sister_keyword(name, text)
        else:
            (keyword,) = reader.builder.keyword_ids([name], typos=True)
        keywords.append(keyword)
        if text and keyword not in KEYWORDS:
            texts[keyword] = text
    fields: Fields = {"keywords": list(dict.fromkeys(keywords))}
    return fields | {"keyword_texts": texts} if texts else fields
