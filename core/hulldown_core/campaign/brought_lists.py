"""What people send to an organiser: a platoon's list for a refit or a sign-up, or the names of those who will play."""

import re
from collections.abc import Callable
from typing import Final

from hulldown_core.campaign.rosters import Roster
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.text import LANGUAGES, Name, folded, render

LONGEST_NAME: Final = 40  # characters
_BULLET: Final = re.compile(r"^\s*(\d+\s*[.)-]|[-*•])\s*")


def same_name(one: Name | None, other: Name | None) -> bool:
    """In either language, whatever its capitals and accents."""
    if not (one and other):
        return False
    return any(folded(render(one, language)) == folded(render(other, language)) for language in LANGUAGES)


def is_list_of(player: Name, listed: Platoon) -> bool:
    """By the player that it gives, or with none, by a title such as "Ana's list"."""
    if listed.player or not (player and listed.name):
        return same_name(player, listed.player)
    for language in LANGUAGES:
        name, title = folded(render(player, language)), folded(render(listed.name, language))
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", title):
            return True
    return False


def names_in(text: str) -> list[str]:
    """One to a line, with any numbers or bullets taken off. There are none if some line is too long for a name."""
    lines = [_BULLET.sub("", line).strip() for line in text.splitlines()]
    names = [line for line in lines if line and not line.endswith(":")]
    return names if all(len(name) <= LONGEST_NAME for name in names) else []


def as_refit(roster: Roster, current: Platoon, listed: Platoon) -> Platoon:
    """A list has no ids, so each of its tanks is matched to a veteran, which keeps its damage and its record."""
    labels = listed.tank_labels()
    likenesses: list[Callable[[TankEntry, TankEntry], bool]] = [
        lambda old, new: not new.goes_by_number and same_name(old.label, new.label),
        lambda old, new: old.goes_by_number and same_name(roster.label_of(old), labels[new.id]) and _as_armed(old, new),
        _as_armed,
        lambda old, new: True,
    ]
    veterans = list(roster.tanks)
    matched: dict[str, TankEntry] = {}
    for is_like in likenesses:
        for new in listed.tanks:
            old = next((old for old in veterans if old.type == new.type and is_like(old, new)), None)
            if old and new.id not in matched:
                veterans.remove(old)
                matched[new.id] = old.changed(cards=new.cards, name=new.name or old.name)
    taken = [entry.id for entry in (*roster.tanks, *roster.lost_tanks)]
    tanks: list[TankEntry] = []
    for new in listed.tanks:
        name = None if new.goes_by_number else new.label
        tanks.append(matched.get(new.id) or new.changed(id=fresh_id("tank", taken), name=name))
        taken.append(tanks[-1].id)
    return current.changed(name=listed.name or current.name, nation=listed.nation, tanks=tanks)


def _as_armed(old: TankEntry, new: TankEntry) -> bool:
    return sorted(old.cards) == sorted(new.cards)
