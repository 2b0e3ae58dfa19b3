"""A platoon from a list as people type it, or from a roster. A name that is not recognised stays in it, flagged."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final

from hulldown_core.documents.catalog import Catalog
from hulldown_core.formats.name_index import nation_named
from hulldown_core.formats.notes import Imported, Note, excerpt
from hulldown_core.formats.rosters.exported_text import exported_roster, is_export
from hulldown_core.formats.rosters.roster import ForeignRoster, PlacedLine, placed_lines
from hulldown_core.formats.text_list.line_patterns import LONGEST_NAME
from hulldown_core.formats.text_list.list_reader import ListReader
from hulldown_core.formats.text_list.mentions import MentionFinder
from hulldown_core.formats.text_list.platoon_draft import PlatoonDraft
from hulldown_core.formats.text_list.tables import has_a_table, untabled
from hulldown_core.formats.text_list.titles import nation_within
from hulldown_core.text import UserError, msg

MAX_CHARACTERS: Final = 200_000
_MOST_FORCES_ASKED: Final = 20  # for a nation
_PLATOON: Final = re.compile(r"platoon$|^pelot[oó]n", re.IGNORECASE)  # as this game's factions are called


def list_lines(text: str) -> list[PlacedLine]:
    _require_short(len(text))
    return placed_lines(text)


def is_a_list(text: str, catalog: Catalog) -> bool:
    """For one that looks like a spreadsheet: an export has profiles, and a list may be in columns."""
    lines = placed_lines(text[:MAX_CHARACTERS])
    return has_a_table(lines, catalog) or is_export(lines)


def read_lines(
    lines: Sequence[PlacedLine], catalog: Catalog, answers: Mapping[str, str] | None, tick: Callable[[], object]
) -> Imported:
    """Typed, or exported by another builder. `answers` has the id that the user chose for each doubtful name."""
    _require_short(sum(len(line.raw) for line in lines))
    if is_export(lines):
        roster = exported_roster(lines, partial(_nation_of, catalog=catalog))
        return read_roster(roster, catalog, answers, tick)
    platoon = _drafted(untabled(lines, catalog), catalog, MentionFinder(catalog, answers), tick, is_roster=False)
    return platoon.build()


def read_roster(
    roster: ForeignRoster, catalog: Catalog, answers: Mapping[str, str] | None, tick: Callable[[], object]
) -> Imported:
    if roster.names_another_game and not roster.is_of_a_sister_game:
        raise UserError(msg("this roster is for another game, “{game}”", game=excerpt(roster.game)))
    _require_short(sum(len(line.raw) for line in roster.lines))
    if not roster.lines:
        raise UserError(msg("the roster has no tanks"))

    nations = (_nation_of(faction, catalog) for faction in roster.factions[:_MOST_FORCES_ASKED])
    finder = MentionFinder(catalog, answers, nation=next(filter(None, nations), None))
    is_a_platoon = finder.nation is not None and any(map(_PLATOON.search, roster.factions))
    platoon = _drafted(roster.lines, catalog, finder, tick, is_roster=True)
    known = [catalog.tank(id_) is not None for id_ in platoon.tank_types]
    if roster.is_of_a_sister_game and not (all(known) and roster.total in (None, platoon.points())):
        cause = msg("this roster is for another game, “{game}”", game=excerpt(roster.game))
        raise UserError(msg("{cause}; import its catalogues first, and add them to the club's catalog", cause=cause))
    if roster.factions and not (roster.game or is_a_platoon) and 2 * sum(known) < len(known):
        cause = msg(
            "this roster, of “{faction}”, has few or none of the catalog's tanks; it may be for another game",
            faction=excerpt(roster.factions[0]),
        )
        raise UserError(cause)

    platoon.name = roster.name[:LONGEST_NAME] or platoon.name
    platoon.limit = roster.limit or platoon.limit
    if roster.total is not None:
        platoon.stated_total = roster.total
    platoon.add_notes(roster.notes + _doubts(roster))
    return platoon.build()


def _doubts(roster: ForeignRoster) -> list[Note]:
    doubts = []
    if roster.is_of_a_sister_game:
        cause = msg("The roster is for “{game}”, and its names are read as this catalog's.", game=excerpt(roster.game))
        doubts.append(Note("flagged", "", cause))
    if len(roster.factions) > 1:
        doubts.append(Note("guessed", "", msg("Its {n} forces are joined in one platoon.", n=len(roster.factions))))
    return doubts


def _drafted(
    lines: Sequence[PlacedLine], catalog: Catalog, finder: MentionFinder, tick: Callable[[], object], is_roster: bool
) -> PlatoonDraft:
    """Reads it twice if it must: which nation it is decides what some names mean."""
    platoon = ListReader(catalog, finder, is_roster).read(lines, tick)
    platoon.nation = finder.nation
    if not platoon.has_tanks and (platoon.nation is None or platoon.limit is None):
        raise UserError(msg("no tank was found; a list has one on each line, such as “2x Sherman 76 + Tool Kit”"))
    if platoon.nation is None:
        finder.nation = nation = platoon.likeliest_nation()
        platoon = ListReader(catalog, finder, is_roster).read(lines, tick)
        platoon.assume_nation(nation)
    return platoon


def _nation_of(faction: str, catalog: Catalog) -> str | None:
    """As in "German Platoon"."""
    faction = faction[:LONGEST_NAME]
    nation = nation_named(faction, catalog)
    return nation.id if nation else nation_within(faction, catalog)


def _require_short(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UserError(msg("a list can have at most {n} characters", n=MAX_CHARACTERS))
