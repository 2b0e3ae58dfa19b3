"""The rules for building a platoon (section 2). Each is checked on its own, whatever the others find."""

from collections import Counter
from collections.abc import Iterator

from hulldown_core.checks.issue import Issue
from hulldown_core.documents import effects
from hulldown_core.documents.catalog import ANY_NATION, CREW_ROLES, UPGRADE_SLOTS, Card, Catalog, TankType
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.wording import SLOT_NAMES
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
    for entry in platoon.tanks:
        for issue in _tank_issues(platoon, entry, catalog):
            words = msg("{tank}: {cause}", tank=entry.label, cause=issue.message)
            issues.append(issue._replace(message=words, culprits=(entry.id,)))
    return [*issues, *_repeated_heroes(platoon, catalog)]


def why_not(platoon: Platoon, entry: TankEntry, card: Card, catalog: Catalog) -> Message | None:
    """The rule that one more card would break, points aside."""
    if card.hero and any(card.id in tank.cards for tank in platoon.tanks):
        return _once_only(card)
    with_it = entry.model_copy(update={"cards": (*entry.cards, card.id)})
    for issue in _tank_issues(platoon, with_it, catalog):
        if issue in _tank_issues(platoon, entry, catalog):  # not this card's fault
            continue
        if issue.code == "slot-taken":
            holders = [other.name for other in catalog.known_cards(entry.cards) if other.slot == card.slot]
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
    for card_id in dict.fromkeys(entry.cards):
        card = catalog.card(card_id)
        if card is None:
            yield Issue("unknown-card", msg("The catalog has no card “{id}”.", id=card_id), card=card_id)
            continue
        if card.nation not in (platoon.nation, ANY_NATION):
            yield Issue("wrong-nation", _foreign(card, platoon, catalog), card=card_id)
        if tank and not card.goes_on(tank):
            hosts = [_host(name, catalog) for name in card.only_on]
            words = msg("{card} only goes on {tanks:or}.", card=card.name, tanks=hosts)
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
    for slot in dict.fromkeys(card.slot for card in cards):
        filling = [card for card in cards if card.slot == slot]
        if len(filling) == 1:
            continue
        different = len({card.id for card in filling})
        copies = len(filling) - different
        room = Counter(extra.card for extra in extras if extra.slot == slot)
        if different > 1 + room["different"] or copies > room["same"]:
            names = [card.name for card in filling]
            words = msg("{cards} do not fit together in the {slot} slot.", cards=names, slot=SLOT_NAMES[slot])
            yield Issue("slot-taken", words, card=filling[-1].id)


def _host(name: str, catalog: Catalog) -> Text:
    if name.startswith("keyword:"):
        return msg("a tank with {keyword}", keyword=keyword_name(name.removeprefix("keyword:")))
    return tank.name if (tank := catalog.tank(name)) else name
