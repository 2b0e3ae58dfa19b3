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
        for code, cause, card in _faults(platoon, entry, catalog):
            issues.append(Issue(code, msg("{tank}: {cause}", tank=entry.label, cause=cause), (entry.id,), card))
    heroes = [(card.id, entry.id) for entry in platoon.tanks for card in catalog.known_cards(entry.cards) if card.hero]
    for hero in catalog.known_cards(name for name, count in Counter(name for name, _ in heroes).items() if count > 1):
        carriers = tuple(dict.fromkeys(tank for name, tank in heroes if name == hero.id))
        issues.append(Issue("hero-repeated", _once_only(hero), carriers, hero.id))
    return issues


def why_not(platoon: Platoon, entry: TankEntry, card: Card, catalog: Catalog) -> Message | None:
    """The rule that one more card would break, points aside."""
    if card.hero and any(card.id in tank.cards for tank in platoon.tanks):
        return _once_only(card)
    known = list(_faults(platoon, entry, catalog))
    faults = _faults(platoon, entry.model_copy(update={"cards": (*entry.cards, card.id)}), catalog)
    code, cause, _ = next((fault for fault in faults if fault not in known), ("", None, None))
    if code == "slot-taken":
        holders = [other.name for other in catalog.known_cards(entry.cards) if other.slot == card.slot]
        return msg("The slot is taken by {cards}.", cards=holders)
    return cause


def open_slots(platoon: Platoon, entry: TankEntry, catalog: Catalog) -> list[effects.Slot]:
    """The slots for which the catalog has a card that would break no rule, points aside."""
    return [
        slot
        for slot in (*CREW_ROLES, *UPGRADE_SLOTS)
        if any(card.slot == slot and why_not(platoon, entry, card, catalog) is None for card in catalog.cards)
    ]


def _once_only(hero: Card) -> Message:
    return msg("{card} is a hero, and can appear only once in a platoon.", card=hero.name)


def _faults(platoon: Platoon, entry: TankEntry, catalog: Catalog) -> Iterator[tuple[str, Message, str | None]]:
    """The code, the cause and the card at fault."""

    def foreign(thing: TankType | Card) -> Message:
        own, other = (catalog.nation(nation).name for nation in (platoon.nation, thing.nation))
        return msg("{name} belongs to {other}, not {own}.", name=thing.name, other=other, own=own)

    tank = catalog.tank(entry.type)
    if tank is None:
        yield "unknown-tank", msg("The catalog has no tank “{id}”.", id=entry.type), None
    elif tank.nation not in (platoon.nation, ANY_NATION):
        yield "wrong-nation", foreign(tank), None
    for card_id in dict.fromkeys(entry.cards):
        card = catalog.card(card_id)
        if card is None:
            yield "unknown-card", msg("The catalog has no card “{id}”.", id=card_id), card_id
            continue
        if card.nation not in (platoon.nation, ANY_NATION):
            yield "wrong-nation", foreign(card), card_id
        if tank and not card.goes_on(tank):
            hosts = [_host(name, catalog) for name in card.only_on]
            yield "card-not-allowed", msg("{card} only goes on {tanks:or}.", card=card.name, tanks=hosts), card_id

    cards = catalog.known_cards(entry.cards)
    extras = [effect for card in cards for effect in card.effects if isinstance(effect, effects.ExtraSlot)]
    for slot in dict.fromkeys(card.slot for card in cards):
        filling = [card for card in cards if card.slot == slot]
        different = len({card.id for card in filling})
        allowed = Counter(extra.card for extra in extras if extra.slot == slot)
        if different - 1 > allowed["different"] or len(filling) - different > allowed["same"]:
            names = [card.name for card in filling]
            yield (
                "slot-taken",
                msg("{cards} do not fit together in the {slot} slot.", cards=names, slot=SLOT_NAMES[slot]),
                filling[-1].id,
            )
    crew = [card for card in cards if card.is_crew]
    if tank and len(crew) > tank.crew_slots:
        cause = msg(
            "{n} crew cards, but the {tank} has room for {slots}.", n=len(crew), tank=tank.name, slots=tank.crew_slots
        )
        yield "too-many-crew", cause, crew[-1].id


def _host(name: str, catalog: Catalog) -> Text:
    if name.startswith("keyword:"):
        return msg("a tank with {keyword}", keyword=keyword_name(name.removeprefix("keyword:")))
    return tank.name if (tank := catalog.tank(name)) else name
