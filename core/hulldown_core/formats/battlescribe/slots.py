"""Which slot a card fills, from its kind and from the groups that offer it."""

import re
from collections.abc import Iterator
from typing import Final

from hulldown_core.documents.catalog import CREW_ROLES
from hulldown_core.documents.effects import Slot
from hulldown_core.formats.battlescribe.entries import EntryReader
from hulldown_core.formats.battlescribe.game_files import Node
from hulldown_core.formats.catalog_builder import Fields
from hulldown_core.formats.name_index import name_terms
from hulldown_core.formats.vocabulary import slot_mentioned

_ANY_NUMBER: Final = 30  # as a slot's size
_LONGEST_NAME: Final = 40
_AROUND_A_NAME: Final = re.compile(r"^.*:|\(.*")  # as in "Upgrade: Gun (Global)"


def slot_fields(card: Node, reader: EntryReader) -> Fields:
    """A sister game may have slots of its own, and room for several cards in one."""
    clues = list(_clues(card, reader))
    slot = _slot_in(clues)
    holders = reader.offers.holders.get(card.element, [])
    if not (reader.sister_game and holders):
        return {"slot": slot} if slot else {}
    if slot in CREW_ROLES:
        return _crew_fields(slot, holders)
    group = holders[0]
    fields: Fields = {"slot": slot or "equipment"}
    if slot is None:
        fields["slot_name"] = _AROUND_A_NAME.sub("", group.name[:200]).strip()[:_LONGEST_NAME] or None
    size = min(group.limit or (1 if slot else _ANY_NUMBER), _ANY_NUMBER)
    return fields | {"slot_size": size} if size > 1 else fields


def _crew_fields(slot: Slot, holders: list[Node]) -> Fields:
    """A seat may have several roles, as "Commander/Gunner" has. A skill for any seat counts only as one of the crew."""
    seats = [roles for name in dict.fromkeys(holder.name for holder in holders) if (roles := _roles_in(name))]
    common = [role for role in seats[0] if all(role in seat for seat in seats)] if seats else [slot]
    if common and common != ["crewman"]:
        return {"slot": slot if slot in common else common[0]}
    return {"slot": "crewman", "slot_size": _ANY_NUMBER}


def _roles_in(name: str) -> list[Slot]:
    return [slot for part in name.split("/") if (slot := slot_mentioned(part)) and slot in CREW_ROLES]


def _slot_in(clues: list[str]) -> Slot | None:
    terms: set[str] = set()
    for clue in clues:
        terms.update(name_terms(clue))
        if slot := slot_mentioned(clue):
            is_radio_set = slot == "radio" and terms & {"module", "modules"}  # and no radio operator
            return None if is_radio_set else slot
    return "crewman" if "crew" in terms else None


def _clues(card: Node, reader: EntryReader) -> Iterator[str]:
    """The names that may give its slot away, the most reliable first."""
    yield from reader.kinds_of(card)
    for profile in reader.game.info(card).profiles:
        yield from (cell.name for cell in profile.cells)
    yield from reader.offers.headings_over(card)
