"""What a page needs to help with a refit or a result: plain data for its script, which decides nothing."""

from collections.abc import Iterable
from typing import TypeAlias

from hulldown_core.campaign.pairings import RoundTable, round_tables
from hulldown_core.campaign.rosters import Roster, after_refit, hull_of
from hulldown_core.campaign.run_state import UNCHOSEN_NATION, RunState
from hulldown_core.chat.vocabulary import LONGEST_NAME, STAMP_EPOCH, TITLES, LetterWords, basis
from hulldown_core.checks.restrictions import why_barred
from hulldown_core.documents import effects
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.documents.run import Refit
from hulldown_core.games import game_of
from hulldown_core.skirmish.figures import figures
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text, slot_title
from hulldown_core.text import Language, Text, msg, render

FormData: TypeAlias = dict[str, object]


def refitters(run: RunState) -> list[Roster]:
    """Those who may refit now."""
    if not (run.mission and game_of(run.campaign).has_platoons):
        return []
    return [roster for roster in run.rosters.values() if not roster.player.has_left(run.round)]


def forms(run: RunState, base: Catalog, language: Language) -> FormData:
    """For a run that is at a mission."""
    secrets = _secrets(run, base)
    words = LetterWords(run, language)
    nations = {nation for roster in refitters(run) for nation in _nations(run, roster)}
    rules = run.campaign.carry_over
    return {
        "titles": {kind: render(title, language) for kind, title in TITLES.items()},
        "campaign": words.campaign,
        "round": run.round,
        "epoch": STAMP_EPOCH.timestamp(),
        "longestName": LONGEST_NAME,
        "phrases": words.phrases,
        "players": words.players,
        "outcomes": list(words.outcomes.values()),
        "seatFigures": [] if game_of(run.campaign).has_platoons else _seat_figures(run),
        "damagePersists": rules.damage_persists,
        "repairPrice": rules.repair_price,
        "tables": {table.number: _table(words, table) for table in round_tables(run) if table.result is None},
        "rosters": {roster.player.id: _roster(words, roster, secrets) for roster in refitters(run)},
        "nations": {nation: _offer(words, nation, secrets) for nation in sorted(nations)},
    }


def _secrets(run: RunState, base: Catalog) -> set[str]:
    """The campaign's own tanks and cards that a later mission springs on the players, and that nobody has yet seen."""
    campaign = run.campaign
    reached = [run.mission, *(played.mission for played in run.path)]
    seen = [entry for platoon in (campaign.run.platoons if campaign.run else ()) for entry in platoon.tanks]
    later: list[TankEntry] = []
    for mission in campaign.missions:
        scenario = mission.skirmish
        for side in scenario.sides if scenario else ():
            if mission in reached:
                seen += side.platoon.tanks
            elif scenario and side.brings_own:
                later += scenario.lent_tanks(side)
            else:
                later += side.platoon.tanks
    unseen = _ids_in(later) - _ids_in(seen)
    return {name for name in unseen if not (base.tank(name) or base.card(name))}


def _ids_in(tanks: Iterable[TankEntry]) -> set[str]:
    return {name for entry in tanks for name in (entry.type, *entry.cards)}


def _seat_figures(run: RunState) -> list[str]:
    rules = run.campaign.carry_over
    return ["score"] * rules.scores + ["command_points"] * rules.command_points


def _table(words: LetterWords, table: RoundTable) -> FormData:
    run = words.run
    seats: list[FormData] = []
    for player in table.players:
        roster = run.rosters[player]
        labels = words.tanks(roster)
        types = words.types(run.fielded(roster).nation)
        tanks = [
            {
                "id": entry.id,
                "name": labels[entry.id],
                "type": types.get(entry.type, entry.type),
                "mostDamage": max(0, hull_of(entry, run.catalog) - 1 - roster.damage.get(entry.id, 0)),
            }
            for entry in roster.marching
        ]
        faction = roster.player.faction
        victory = words.outcomes.get(faction)
        seats.append({"player": player, "victory": victory, "tanks": tanks if run.roster_side(faction) else []})
    return {"basis": basis(run, "result", table.players), "seats": seats}


def _nations(run: RunState, roster: Roster) -> list[str]:
    """The player's own, or all of them for one who has yet to choose."""
    nation = run.campaign.faction(roster.player.faction).nation or run.fielded(roster).nation
    return [other.id for other in run.catalog.nations] if nation == UNCHOSEN_NATION else [nation]


def _roster(words: LetterWords, roster: Roster, secrets: set[str]) -> FormData:
    run = words.run
    assert run.mission is not None
    faction = roster.player.faction
    side = run.roster_side(faction)
    restrictions = run.fielded(roster).restricted_by(run.restrictions(roster)).restrictions or Restrictions()
    entries: list[TankType | Card] = [*run.catalog.tanks, *run.catalog.cards]
    labels = words.tanks(roster)
    return {
        "basis": basis(run, "refit", [roster.player.id]),
        "nations": _nations(run, roster),
        "namesNation": _nations(run, roster) != [run.fielded(roster).nation],
        "budget": roster.budget,
        "missionLimit": side.platoon.limit if side and side.keeps_limit else None,
        "missionExtra": run.mission.extra_points.get(faction, 0) + run.reward(faction),
        "catchUp": run.catch_up(roster),
        "mayStay": bool(roster.at_home or (side and (run.shortfall(roster) or side.platoon.restrictions))),
        "barred": [entry.id for entry in entries if why_barred(entry, restrictions) and entry.id not in secrets],
        "lostHeroes": sorted(roster.lost_heroes),
        "mostOfAType": restrictions.most_of_a_type,
        "mostHeroes": restrictions.most_heroes,
        "tanks": [_own_tank(run, roster, entry) | {"name": labels[entry.id]} for entry in roster.tanks],
    }


def _own_tank(run: RunState, roster: Roster, entry: TankEntry) -> FormData:
    without = run.fielded(roster).without_tank(entry.id)
    sale = Refit(type="refit", round=run.round, player=roster.player.id, platoon=without)
    return {
        "type": entry.type,
        "cards": [card.id for card in run.catalog.known_cards(entry.cards)],
        "damage": roster.damage.get(entry.id, 0),
        "experience": roster.experience.get(entry.id, 0),
        "forfeit": roster.budget - after_refit(roster, sale, run.campaign.carry_over, run.catalog).budget,
        "home": entry.id in roster.at_home,
    }


def _offer(words: LetterWords, nation: str, secrets: set[str]) -> FormData:
    """The nation's tanks and cards, and any that its rosters hold but should not."""
    catalog = words.run.catalog
    held: set[str] = set()
    for roster in words.run.rosters.values():
        if nation in _nations(words.run, roster):
            held |= _ids_in(roster.tanks)
    own = (nation, ANY_NATION)

    def is_listed(thing: TankType | Card) -> bool:
        return thing.id in held or (thing.nation in own and thing.id not in secrets)

    tanks = sorted(filter(is_listed, catalog.tanks), key=lambda tank: tank.points)
    cards = sorted(filter(is_listed, catalog.cards), key=lambda card: list(SLOT_NAMES).index(card.slot))
    type_names, card_names = words.types(nation), words.cards(nation)

    def entry(thing: TankType | Card, name: str, text: Text) -> FormData:
        said = render(text, words.language)
        return {"id": thing.id, "name": name, "points": thing.points, "text": said, "foreign": thing.nation not in own}

    return {
        "name": words.nations.get(nation, nation),
        "tanks": [entry(tank, type_names[tank.id], _profile(tank)) | _room(tank, cards) for tank in tanks],
        "cards": [entry(card, card_names[card.id], card_text(card, catalog)) | _slot(card, words) for card in cards],
    }


def _profile(tank: TankType) -> Text:
    kit = Kit(tank)
    parts: list[Text] = [figure.words for figure in figures(kit)]
    return msg("{parts:,}", parts=parts + [keyword_name(keyword) for keyword in kit.keywords])


def _room(tank: TankType, cards: list[Card]) -> FormData:
    return {"crewSlots": tank.crew_slots, "refuses": [card.id for card in cards if not card.goes_on(tank)]}


def _slot(card: Card, words: LetterWords) -> FormData:
    extras = [[effect.slot, effect.card] for effect in card.effects if isinstance(effect, effects.ExtraSlot)]
    return {
        "slot": card.slot,
        "slotName": render(slot_title(card), words.language),
        "ownSlot": card.slot_name,
        "slotSize": card.slot_size or 1,
        "crew": card.is_crew,
        "hero": card.hero,
        "extraSlots": extras,
    }
