"""A round's pack, table by table: what each table's share has, and which of its cards its players hold already."""

from typing import Final, NamedTuple

from hulldown_core.campaign.announcement import opponents_words, table_words
from hulldown_core.campaign.battles import Battle, battle_of
from hulldown_core.campaign.history import History
from hulldown_core.campaign.pairings import RoundTable, round_tables
from hulldown_core.campaign.rule_changes import as_played, rule_changes
from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import GameResult
from hulldown_core.skirmish.keywords import has_effect, keyword_rule
from hulldown_core.text import Text
from hulldown_printables.built_tanks import BuiltTank, scenario_tanks
from hulldown_printables.contents import BOOKLET, Part, PrintSource

_LIKE_THE_TANK: Final[tuple[Part, ...]] = ("tank-cards", "paper-tanks")


class TableShare(NamedTuple):
    """One table that is still to play, and what is printed for it."""

    table: RoundTable
    heading: Text
    battle: Battle
    source: PrintSource


def table_shares(source: PrintSource, past: History) -> list[TableShare]:
    run = past.now
    shares: list[TableShare] = []
    for table in round_tables(run):
        if table.result:
            continue
        battle = battle_of(run, table.players)
        share = source._replace(
            design=battle.scenario.changed(verdict=None),  # which was for the samples
            parts=source.asked_for - BOOKLET,
            spared=source.spared | {part for part, tables in source.stock if table.number <= tables},
        )
        if source.only_changes:
            share = _without_what_is_held(share, past, battle)
        heading = table_words(run, table) if run.is_a_club else opponents_words(run, table.players)
        shares.append(TableShare(table, heading, battle, share))
    return shares


def _without_what_is_held(source: PrintSource, past: History, battle: Battle) -> PrintSource:
    run = past.now
    held: list[BuiltTank] = []
    new: list[BuiltTank] = []
    for faction in dict.fromkeys(battle.factions):
        roster = battle.rosters.get(faction)
        tanks = _tanks_of(battle, battle.scenario, faction, run.catalog)
        earlier = _last_cards(past, roster.player.id, {built.entry.id for built in tanks}) if roster else {}
        for built in tanks:
            (held if earlier.get(built.entry.id) == _face(built) else new).append(built)
    left_out = {(part, built.entry.id) for part in _LIKE_THE_TANK for built in held}
    carried = {card for built in held for card in built.entry.cards}
    left_out |= {("upgrade-cards", card) for card in carried.difference(*(built.entry.cards for built in new))}
    source = source._replace(left_out=source.left_out | left_out)
    all_have_played = all(roster.record.games for roster in battle.rosters.values())
    if all_have_played and not rule_changes(run):
        return source._replace(spared=source.spared | {"reference"})
    return source


def _last_cards(past: History, player: str, wanted: set[str]) -> dict[str, object]:
    """The face of each tank's card, as it was printed for the last game that the tank was in."""
    faces: dict[str, object] = {}
    for step in reversed(past.steps):
        if wanted <= faces.keys():
            break
        if isinstance(step.entry, GameResult) and not step.objection and player in step.entry.players:
            # Steps are shared between histories, and only the newest state has the stored rounds.
            run = step.before._replace(campaign=past.now.campaign)
            battle = battle_of(run, step.entry.players)
            faction = run.rosters[player].player.faction
            for built in _tanks_of(battle, as_played(run, battle.scenario), faction, run.catalog):
                faces.setdefault(built.entry.id, _face(built))
    return faces


def _tanks_of(battle: Battle, scenario: Scenario, faction: str, catalog: Catalog) -> list[BuiltTank]:
    if not isinstance(scenario, SkirmishScenario):
        return []
    return [built for side in battle.sides_of(faction) for built in scenario_tanks(scenario, side, catalog)]


def _face(built: BuiltTank) -> object:
    """All that a player would miss on an older card."""
    keywords = built.kit.keywords if built.kit else ()
    rules = [keyword_rule(keyword, built.rules) for keyword in keywords if has_effect(keyword, built.rules)]
    entry = built.entry
    return entry.type, sorted(entry.cards), entry.notes, entry.picture, built.label, built.identity, built.damage, rules
