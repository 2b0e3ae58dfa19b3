"""A card's ability, its nation and the tanks that it goes on."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Final

from hulldown_core.documents.catalog import ANY_NATION, TankType
from hulldown_core.formats.abilities import is_label, read_ability, sentences_of, tanks_named_by
from hulldown_core.formats.battlescribe.entries import HERO_MARKS, EntryReader
from hulldown_core.formats.battlescribe.game_files import Node
from hulldown_core.formats.battlescribe.modifiers import TankSet
from hulldown_core.formats.battlescribe.offers import CardOffer
from hulldown_core.formats.battlescribe.slots import slot_fields
from hulldown_core.formats.catalog_builder import Fields
from hulldown_core.formats.name_index import name_key, name_terms
from hulldown_core.formats.vocabulary import is_keyword, nation_in_title
from hulldown_core.text import msg, render

_NO_NAME: Final = frozenset({"a", "an", "the", "vehicle", "model", "with", "keyword"})  # in a restriction


class CardReader:
    """Reads a game's cards, once its tanks are known."""

    def __init__(self, reader: EntryReader, tanks: Mapping[int, TankType]) -> None:
        """`tanks` has each by its number among the offers."""
        self._reader = reader
        self._tanks = tanks
        self._every: TankSet = 0
        self._by_nation: dict[str, TankSet] = defaultdict(int)
        self._by_term: dict[str, TankSet] = defaultdict(int)
        for number, tank in tanks.items():
            self._every |= 1 << number
            self._by_nation[tank.nation] |= 1 << number
            names = [render(tank.name, "en"), *tank.keywords, *reader.kinds_of(reader.offers.tanks[number].node)]
            for term in _terms(" ".join(names)):
                self._by_term[term] |= 1 << number
        self._with_tanks = {tank.catalogue for tank in reader.offers.tanks}
        self._card_names = {name_key(card.places[0].name) for card in reader.offers.cards.values()}

    def read(self, card: CardOffer) -> None:
        builder, game = self._reader.builder, self._reader.game
        node = card.places[0]
        info = game.info(node)
        if not (info.profiles or info.rules or node.cost):
            if not game.choices_in(node):  # or else it is a heading
                cause = msg("“{text}” has no figures, ability or cost.", text=node.name)
                builder.note("skipped", cause, msg("Entries with no figures, ability or cost"))
            return
        if self._is_option(node):
            cause = msg("“{text}” is an option of the list builder, and no card.", text=node.name)
            builder.note("skipped", cause, msg("Options of the list builder"))
            return
        fields = self._reader.common_fields(card.places) | slot_fields(node, self._reader)
        if node.name.startswith(tuple(HERO_MARKS)) or _is_unique(node):
            fields["hero"] = True
        tanks = card.tanks & self._every
        fields["nation"] = self._nation(node, tanks)
        fields["text"] = "\n".join(self._prose(node))

        namesake = None if self._reader.sister_game else builder.card_namesake(fields, typos=True)
        if namesake is None:
            fields |= self._restriction(fields, tanks)
        elif namesake.nation == ANY_NATION:  # the oldest files repeat the generic cards under each nation
            fields["nation"] = ANY_NATION
        builder.add_card(fields, typos=not self._reader.sister_game)

    def _is_option(self, node: Node) -> bool:
        """Such as "Enable custom content": free, for the whole roster, and with no profile as a card has."""
        is_for_roster = node.element in self._reader.offers.at_top_level and _is_unique(node)
        return is_for_roster and not (self._reader.game.info(node).profiles or node.cost)

    def _nation(self, node: Node, tanks: TankSet) -> str:
        """That of its catalogue; or where several nations share that, of the tanks that may take it."""
        is_a_nation = self._reader.builder.knows_nation(nation_in_title(node.file.title))
        is_mixed = node.file in self._with_tanks and not is_a_nation  # its tanks name their own nations
        nation = ANY_NATION if is_mixed else self._reader.nation_of(node.file)
        takers = [taker for taker, own in self._by_nation.items() if own & tanks]
        if len(takers) > 1 and nation in takers:
            return ANY_NATION
        if nation == ANY_NATION and len(takers) == 1 < len(self._by_nation):
            return takers[0]
        return nation

    def _restriction(self, fields: Fields, offered: TankSet) -> Fields:
        """Its `only_on`, from where it is offered and from a sentence such as "Bison only", which leaves its text."""
        everyone = self._by_nation.get(fields["nation"], 0) if fields["nation"] != ANY_NATION else self._every
        tanks = offered & everyone
        sentences: list[str] = []
        for sentence in sentences_of(fields["text"]):
            named = [self._tanks_called(name) & tanks for name in tanks_named_by(sentence)]
            if named and all(named):
                tanks = reduce(or_, named)
            elif sentences or not self._is_heading(sentence, fields["nation"], tanks):
                sentences.append(self._without_skill_name(sentence))
        changes: Fields = {"text": "\n".join(sentences)}
        if tanks and tanks != everyone:
            self._reader.game.step(len(self._tanks) // 8)
            hosts = [tank.id for number, tank in self._tanks.items() if tanks >> number & 1]
            changes["only_on"] = list(dict.fromkeys(hosts))
        return changes

    def _is_heading(self, line: str, nation: str, tanks: TankSet) -> bool:
        """Whether a first line only repeats the card's nation, or lists the tanks that are offered it."""
        if not is_label(line):
            return False
        if self._reader.builder.knows_nation(line):
            return self._reader.builder.nation_id(line) == nation
        return bool(tanks) and not tanks & ~reduce(or_, map(self._tanks_called, line.split(",")))

    def _without_skill_name(self, sentence: str) -> str:
        """In "Snap Shot: +1 Attack", the name of another card is no condition on the bonus."""
        name, _, rest = sentence.partition(": ")
        is_skill = rest and name_key(name) in self._card_names and not self._tanks_called(name)
        return rest if is_skill and not read_ability(rest).text else sentence

    def _tanks_called(self, name: str) -> TankSet:
        terms = _terms(name) - _NO_NAME
        tanks = self._every if terms else 0
        for term in terms - {"tank"} or terms:
            tanks &= self._by_term.get(term, 0)
        return tanks

    def _prose(self, node: Node) -> list[str]:
        """That of a card's profiles, and then of its rules."""
        info = self._reader.game.info(node)
        prose = []
        for profile in info.profiles:
            cells = [cell for cell in profile.cells if cell.value.strip("-–— ")]
            for cell in cells:  # a bare figure means nothing without its heading
                is_bare = cell.value.lstrip("+-−").isdigit()
                prose.append(f"{cell.name} {cell.value}" if is_bare else cell.value)
        for rule in info.rules:
            if not prose or name_key(rule.name) == name_key(node.name) or not rule.description:
                prose.append(rule.description or rule.name)
            elif rule.description not in prose and not is_keyword(rule.name):  # it explains a word of the ability
                prose.append(f"{rule.name}: {rule.description}")
        return list(dict.fromkeys(prose))


def _terms(name: str) -> set[str]:
    """In the singular."""
    return {term.removesuffix("s") for term in name_terms(name)}


def _is_unique(card: Node) -> bool:
    for part in card.parts:
        for limit in part.iterfind("constraints/constraint[@type='max']"):
            if limit.get("scope") in ("roster", "force") and limit.get("value") in ("1", "1.0"):
                return True
    return False
