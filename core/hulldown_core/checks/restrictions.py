"""An event's restrictions (rule 2.7): what breaks them, and how they read."""

from collections import Counter
from collections.abc import Iterator

from hulldown_core.checks.issue import Issue
from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.text import Message, Name, msg


def why_barred(thing: TankType | Card, restrictions: Restrictions | None) -> Message | None:
    """Why no platoon may have it at all. A tank whose year is not known is never too late."""
    if restrictions is None:
        return None
    if thing.id in restrictions.banned:
        return msg("The restrictions ban {name}.", name=thing.name)
    if isinstance(thing, TankType) and thing.year and restrictions.until and thing.year > restrictions.until:
        return msg(
            "{name} entered service in {year}, after {until}.",
            name=thing.name,
            year=thing.year,
            until=restrictions.until,
        )
    return None


def why_no_more(platoon: Platoon, thing: TankType | Card, catalog: Catalog) -> Message | None:
    """The restriction that adding this to the platoon would break."""
    restrictions = platoon.restrictions
    if restrictions is None:
        return None
    if reason := why_barred(thing, restrictions):
        return reason
    if isinstance(thing, TankType):
        most = restrictions.most_of_a_type
        if most is not None and sum(entry.type == thing.id for entry in platoon.tanks) >= most:
            return _allows(_types_term(most))
    elif thing.hero:
        most = restrictions.most_heroes
        if most is not None and len(_hero_carriers(platoon, catalog)) >= most:
            return _allows(_heroes_term(most))
    return None


def excess_issues(platoon: Platoon, catalog: Catalog) -> Iterator[Issue]:
    """Too many tanks of a type, or too many heroes. Those beyond the number are to blame."""
    restrictions = platoon.restrictions or Restrictions()
    if (most := restrictions.most_of_a_type) is not None:
        for type_id, count in Counter(entry.type for entry in platoon.tanks).items():
            if count > most:
                alike = tuple(entry.id for entry in platoon.tanks if entry.type == type_id)
                found = msg("{n} × {name}", n=count, name=entry_name(type_id, catalog))
                yield Issue("restricted", _too_many(found, _types_term(most)), alike[most:])
    if (most := restrictions.most_heroes) is not None:
        carriers = _hero_carriers(platoon, catalog)
        if len(carriers) > most:
            found = msg("{n} {n:hero|heroes}", n=len(carriers))
            yield Issue("restricted", _too_many(found, _heroes_term(most)), tuple(dict.fromkeys(carriers[most:])))


def _hero_carriers(platoon: Platoon, catalog: Catalog) -> list[str]:
    """For each hero card, the id of its tank."""
    carriers: list[str] = []
    for entry in platoon.tanks:
        carriers += [entry.id for card in catalog.known_cards(entry.cards) if card.hero]
    return carriers


def restriction_terms(restrictions: Restrictions | None, catalog: Catalog) -> list[Message]:
    if restrictions is None:
        return []
    terms: list[Message] = []
    if restrictions.until is not None:
        terms.append(msg("tanks in service by {year}", year=restrictions.until))
    if restrictions.most_of_a_type is not None:
        terms.append(_types_term(restrictions.most_of_a_type))
    if restrictions.most_heroes is not None:
        terms.append(_heroes_term(restrictions.most_heroes))
    if restrictions.banned:
        terms.append(msg("no {names:or}", names=[entry_name(entry, catalog) for entry in restrictions.banned]))
    return terms


def entry_name(id_: str, catalog: Catalog) -> Name:
    """Of a tank or a card. One that the catalog lacks goes by its id."""
    entry = catalog.tank(id_) or catalog.card(id_)
    return entry.name if entry else id_


def _types_term(most: int) -> Message:
    return msg("at most {n} {n:tank|tanks} of a type", n=most)


def _heroes_term(most: int) -> Message:
    return msg("at most {n} {n:hero|heroes}", n=most) if most else msg("no heroes")


def _allows(term: Message) -> Message:
    return msg("The restrictions say: {term}.", term=term)


def _too_many(found: Message, term: Message) -> Message:
    return msg("The platoon has {found}, but the restrictions say: {term}.", found=found, term=term)
