"""What a game's catalogues offer a player: each one's tanks, and the cards that each tank may take."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hulldown_core.documents.limits import MAX_ITEMS
from hulldown_core.formats.archives import MAX_DEPTH
from hulldown_core.formats.battlescribe.data_file import DataFile, name_of
from hulldown_core.formats.battlescribe.game_files import GameFiles, Node
from hulldown_core.formats.battlescribe.modifiers import TankSet, Visibility
from hulldown_core.text import UserError, msg


class TankOffer(NamedTuple):
    """A tank in one catalogue."""

    node: Node
    catalogue: DataFile
    unit: Node | None  # the entry around it, which may have a cost and cards of its own


class CardOffer(NamedTuple):
    """An entry that is no tank, with each place where it is offered."""

    places: list[Node]
    tanks: TankSet


class Offers:
    """Follows links, groups and hidden entries from each catalogue's top level, as a list builder does."""

    def __init__(self, game: GameFiles) -> None:
        self._game = game
        self.tanks: list[TankOffer] = []
        self.cards: dict[Element, CardOffer] = {}
        self.broken_links: list[Node] = []
        self.at_top_level: set[Element] = set()
        self.reached: set[Element] = set()  # also by way of something hidden
        self.conditional: set[Element] = set()  # offered or not, by what else is in the platoon
        self.tanks_by_id: dict[str | None, TankSet] = defaultdict(int)
        self._roots: dict[DataFile, list[Node]] = {}
        self.holders: dict[Element, list[Node]] = defaultdict(list)  # the groups and entries that offer each

        for file in game.files:
            if file.is_game_system or not file.is_shared:
                self._find_tanks(file, self._top_level(file))
        # With no catalogue to say what is on offer, all that a library holds is.
        if not self.tanks and all(file.is_shared for file in game.files):
            for file in game.files:
                self._find_tanks(file, [Node(element, file) for element in file.entries()])
        self._find_cards()

    @property
    def every_tank(self) -> TankSet:
        return (1 << len(self.tanks)) - 1

    def to_its_catalogue(self, card: Node) -> CardOffer:
        """For a card that nothing links to."""
        return CardOffer([card], self.tanks_by_id.get(card.file.root.get("id")) or self.every_tank)

    def headings_over(self, entry: Node) -> Iterator[str]:
        """The names of the groups that it is defined in, and then of all that leads to it, the nearest first."""
        yield from entry.file.groups_around(entry.element)
        element = entry.element
        for _ in range(MAX_DEPTH):  # links may lead in a circle
            if not self.holders.get(element):
                return
            element = self.holders[element][0].element
            yield name_of(element)

    def _top_level(self, catalogue: DataFile) -> list[Node]:
        """Its own, and that of the catalogues whose entries it imports."""
        roots = self._game.choices_in(Node(catalogue.root, catalogue))
        files = [catalogue]
        for file in files:  # which grows
            for link in file.root.iterfind("catalogueLinks/catalogueLink"):
                self._game.step(len(files))
                target = self._game.find(link.get("targetId"), file)
                if target is None:
                    self.broken_links.append(Node(link, file))
                elif link.get("importRootEntries") == "true" and target.file not in files:
                    files.append(target.file)
                    roots += [node for node in self._game.choices_in(target) if node.parts[-1].get("import") != "false"]
        return roots

    def _find_tanks(self, catalogue: DataFile, roots: list[Node]) -> None:
        self._roots[catalogue] = roots
        visibility = Visibility(1, {catalogue.root.get("id"): 1})
        opened: set[tuple[Node, bool]] = set()
        waiting: list[tuple[Node, Node | None, bool]] = [(node, None, True) for node in reversed(roots)]
        while waiting:
            node, unit, is_shown = waiting.pop()
            shown = visibility.shown(node.parts)
            is_shown = is_shown and bool(shown.possibly)
            self.reached.add(node.element)
            if node.is_broken:
                self.broken_links.append(node)
            elif node.is_entry and self._game.info(node).tank_profile:
                if is_shown:
                    self._add_tank(TankOffer(node, catalogue, unit))
                    if not shown.surely:
                        self.conditional.add(node.element)
                unit = None
            elif node.is_entry:
                unit = node
            for holder in node.halves:
                if (holder, is_shown) not in opened:
                    opened.add((holder, is_shown))
                    waiting += [(choice, unit, is_shown) for choice in reversed(self._game.choices_in(holder))]

    def _add_tank(self, tank: TankOffer) -> None:
        if len(self.tanks) >= MAX_ITEMS:
            raise UserError(msg("a catalog can have at most {n} entries of a kind", n=MAX_ITEMS))
        bit = 1 << len(self.tanks)
        self.tanks.append(tank)
        self.tanks_by_id[tank.catalogue.root.get("id")] |= bit
        for node in filter(None, (tank.node, tank.unit)):
            for id_ in (*(part.get("id") for part in node.parts), node.element.get("type"), *node.category_ids):
                self.tanks_by_id[id_] |= bit
        self.tanks_by_id.pop(None, None)

    def _starts(self) -> dict[Node, TankSet]:
        """A tank may take what is under it or its unit, and what is at the top of its catalogue."""
        starts: dict[Node, TankSet] = defaultdict(int)
        by_catalogue: dict[DataFile, TankSet] = defaultdict(int)
        for number, tank in enumerate(self.tanks):
            by_catalogue[tank.catalogue] |= 1 << number
            for holder in filter(None, (tank.node, tank.unit)):
                for choice in self._game.choices_in(holder):
                    starts[choice] |= 1 << number
        units = {tank.unit for tank in self.tanks}
        for catalogue, roots in self._roots.items():
            for root in roots:
                if root not in units:
                    self.at_top_level.add(root.element)
                    starts[root] |= by_catalogue[catalogue] or self.every_tank
        return starts

    def _find_cards(self) -> None:
        """Passes each set of tanks down through the groups, until none has a tank more to pass on.

        It goes a level at a time, so that a group that many tanks link to is opened once.
        """
        visibility = Visibility(self.every_tank, self.tanks_by_id)
        offered: dict[Node, TankSet] = defaultdict(int)
        level = self._starts()
        while level:
            holders: dict[Node, TankSet] = defaultdict(int)
            wholes: dict[Node, Node] = {}  # for each half
            for node, arriving in level.items():
                if node.is_broken or (node.is_entry and self._game.info(node).tank_profile):
                    continue
                shown = visibility.shown(node.parts)
                if tanks := arriving & shown.possibly & ~offered[node]:
                    offered[node] |= tanks
                    if tanks & ~shown.surely:
                        self.conditional.add(node.element)
                    for holder in node.halves:
                        holders[holder] |= tanks
                        wholes.setdefault(holder, node)
            level = defaultdict(int)
            for holder, tanks in holders.items():
                for choice in self._game.choices_in(holder):
                    self.holders[choice.element].append(wholes[holder])
                    level[choice] |= tanks

        for node, tanks in offered.items():
            if node.is_entry and tanks:
                card = self.cards.get(node.element) or CardOffer([], 0)
                card.places.append(node)
                self.cards[node.element] = card._replace(tanks=card.tanks | tanks)
