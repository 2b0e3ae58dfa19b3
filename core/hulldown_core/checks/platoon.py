"""The rules for building a platoon (section 2). Each is checked on its own, whatever the others find."""

from collections import Counter
from collections.abc import Iterator

from hulldown_core.checks.issue import Issue
from hulldown_core.checks.restrictions import excess_issues, why_barred, why_no_more
from hulldown_core.documents import effects
from hulldown_core.documents.catalog import ANY_NATION, CREW_ROLES, UPGRADE_SLOTS, Card, Catalog, TankType
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.wording import few_of, slot_title
from hulldown_core.text import Message, Text, msg


def platoon_issues(platoon: Platoon, catalog: Catalog) -> list[Issue]:
    issues: list[Issue] = []
    points = platoon.points(catalog)
    if points > platoon.limit:
        over = msg(
            "{points} points is {n} over the limit of {limit}.",
            points=points,
            n=points - platoon.limit,
            limit=platoon.limit,
        )
        issues.append(Issue("over-limit", over))
    if not platoon.tanks:
        issues.append(Issue("no-tanks", msg("A platoon needs at least one tank.")))
    for number, entry in enumerate(platoon.tanks, 1):
        for issue in _tank_issues(platoon, entry, catalog):
            words = msg("{tank}: {cause}", tank=entry.label_at(number), cause=issue.message)
            issues.append(issue._replace(message=words, culprits=(entry.id,)))
    issues += _mixed_games(platoon, catalog)
    return [*issues, *_repeated_heroes(platoon, catalog), *excess_issues(platoon, catalog)]


def why_not(platoon: Platoon, entry: TankEntry, card: Card, catalog: Catalog) -> Message | None:
    """The rule that one more card would break, points aside."""
    if card.hero and any(card.id in tank.cards for tank in platoon.tanks):
        return _once_only(card)
    if reason := why_no_more(platoon, card, catalog):
        return reason
    with_it = entry.model_copy(update={"cards": (*entry.cards, card.id)})
    for issue in _tank_issues(platoon, with_it, catalog):
        if issue in _tank_issues(platoon, entry, catalog):  # not this card's fault
            continue
        if issue.code == "slot-taken" and card.id in entry.cards:
            return msg("This tank has it already.")
        if issue.code == "slot-taken":
            holders = [other.name for other in catalog.known_cards(entry.cards) if other.shares_slot_with(card)]
            return msg("The slot is taken by {cards}.", cards=holders)
        return issue.message
    return None


def open_slots(platoon: Platoon, entry: TankEntry, catalog: Catalog) -> list[effects.Slot]:
    """The slots for which the catalog has a card that would break no rule, points aside."""
    on_offer = [card for card in catalog.cards if card.nation in (platoon.nation, ANY_NATION)]
    found: list[effects.Slot] = []
    for slot in (*CREW_ROLES, *UPGRADE_SLOTS):
        if any(card.slot == slot and why_not(platoon, entry, card, catalog) is None for card in on_offer):
            found.append(slot)
    return found


def _mixed_games(platoon: Platoon, catalog: Catalog) -> Iterator[Issue]:
    """A card that names no game, such as a home-made one, suits any tank."""
    first_from: dict[str | None, TankType | Card] = {}
    for entry in platoon.tanks:
        if tank := catalog.tank(entry.type):
            first_from.setdefault(tank.from_game, tank)
        for card in catalog.known_cards(entry.cards):
            if card.from_game:
                first_from.setdefault(card.from_game, card)
    if len(first_from) > 1:
        stranger, other = sorted(first_from.values(), key=lambda thing: thing.from_game is None)[:2]
        words = msg(
            "{name} is from another game, {game}, and {other} is not. Their points do not compare.",
            name=stranger.name,
            game=stranger.from_game,
            other=other.name,
        )
        yield Issue("mixed-games", words)


def _once_only(hero: Card) -> Message:
    return msg("{card} is a hero, and can appear only once in a platoon.", card=hero.name)


def _repeated_heroes(platoon: Platoon, catalog: Catalog) -> Iterator[Issue]:
    carriers: dict[str, list[str]] = {}
    for entry in platoon.tanks:
        for card in entry.cards:
            carriers.setdefault(card, []).append(entry.id)
    for known in catalog.known_cards(carriers):
        tanks = carriers[known.id]
        if known.hero and len(tanks) > 1:
            yield Issue("hero-repeated", _once_only(known), tuple(dict.fromkeys(tanks)), known.id)


def _tank_issues(platoon: Platoon, entry: TankEntry, catalog: Catalog) -> Iterator[Issue]:
    """They do not yet name the tank."""
    tank = catalog.tank(entry.type)
    if tank is None:
        yield Issue("unknown-tank", msg("The catalog has no tank “{id}”.", id=entry.type))
    elif tank.nation not in (platoon.nation, ANY_NATION):
        yield Issue("wrong-nation", _foreign(tank, platoon, catalog))
    if tank and (reason := why_barred(tank, platoon.restrictions)):
        yield Issue("restricted", reason)
    for card_id in dict.fromkeys(entry.cards):
        card = catalog.card(card_id)
        if card is None:
            yield Issue("unknown-card", msg("The catalog has no card “{id}”.", id=card_id), card=card_id)
            continue
        if card.nation not in (platoon.nation, ANY_NATION):
            yield Issue("wrong-nation", _foreign(card, platoon, catalog), card=card_id)
        if reason := why_barred(card, platoon.restrictions):
            yield Issue("restricted", reason, card=card_id)
        if tank and not card.goes_on(tank):
            hosts = [_host(name, catalog) for name in card.only_on]
            words = msg("{card} only goes on {tanks:or}.", card=card.name, tanks=few_of(hosts))
            yield Issue("card-not-allowed", words, card=card_id)
    cards = catalog.known_cards(entry.cards)
    yield from _crowded_slots(cards)
    crew = [card for card in cards if card.is_crew]
    if tank and len(crew) > tank.crew_slots:
        words = msg(
            "{n} crew cards, but the {tank} has room for {slots}.", n=len(crew), tank=tank.name, slots=tank.crew_slots
        )
        yield Issue("too-many-crew", words, card=crew[-1].id)


def _foreign(thing: TankType | Card, platoon: Platoon, catalog: Catalog) -> Message:
    own = catalog.nation(platoon.nation).name
    other = catalog.nation(thing.nation).name
    return msg("{name} belongs to {other}, not {own}.", name=thing.name, other=other, own=own)


def _crowded_slots(cards: tuple[Card, ...]) -> Iterator[Issue]:
    """A slot holds one card, and one more for each effect that makes room for a copy or for a different card."""
    extras = [effect for card in cards for effect in card.effects if isinstance(effect, effects.ExtraSlot)]
    by_slot: dict[tuple[str, str | None], list[Card]] = {}
    for card in cards:
        by_slot.setdefault((card.slot, card.slot_name), []).append(card)
    for (slot, _), filling in by_slot.items():
        if len(filling) == 1:
            continue
        different = len({card.id for card in filling})
        copies = len(filling) - different
        room = Counter(extra.card for extra in extras if extra.slot == slot)
        size = max(card.slot_size or 1 for card in filling)
        if different > size + room["different"] or copies > room["same"]:
            names = [card.name for card in filling]
            words = msg("{cards} do not fit together in the {slot} slot.", cards=names, slot=slot_title(filling[0]))
            yield Issue("slot-taken", words, card=filling[-1].id)


def _host(name: str, catalog: Catalog) -> Text:
    if name.startswith("keyword:"):
        return msg("a tank with {keyword}", keyword=keyword_name(name.removeprefix("keyword:")))
    return tank.name if (tank := catalog.tank(name)) else name
