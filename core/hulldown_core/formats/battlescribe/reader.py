"""Tanks and cards from BattleScribe and New Recruit catalogues, a game at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from hulldown_core.documents.catalog import TankType
from hulldown_core.documents.reader import FileError
from hulldown_core.formats.battlescribe.cards import CardReader
from hulldown_core.formats.battlescribe.data_file import CREDITS, DataFile, characteristics, name_of, one_line
from hulldown_core.formats.battlescribe.entries import EntryReader
from hulldown_core.formats.battlescribe.game_files import GameFiles, Node, TooManyLinksError
from hulldown_core.formats.battlescribe.offers import Offers
from hulldown_core.formats.battlescribe.tanks import read_tank
from hulldown_core.formats.catalog_builder import CatalogBuilder
from hulldown_core.formats.name_index import name_key, name_terms
from hulldown_core.formats.vocabulary import FIGURES, field_named
from hulldown_core.text import UserError, msg

_TANKS_ID: Final = "dcae-d466-7fc2-0d70"  # of the community's game system for the bundled game
_TANKS_TITLE: Final = frozenset(name_terms("GF9 Gale Force Nine: TANKS, the WW2 WWII World War skirmish game"))
_LONGEST_TITLE: Final = 100
_MOST_FIGURES_NAMED: Final = 12


def read_data_files(files: Sequence[DataFile], builder: CatalogBuilder, tick: Callable[[], object]) -> None:
    """Adds their tanks and cards to the builder."""
    for game_id in dict.fromkeys(file.game_id for file in files):
        game = GameFiles((file for file in files if file.game_id == game_id), tick)
        try:
            _GameReader(game, builder).read()
        except FileError:
            raise
        except UserError as error:
            raise FileError(game.files[-1].file_name, error.message) from None


class _GameReader:
    def __init__(self, game: GameFiles, builder: CatalogBuilder) -> None:
        self._game = game
        self._builder = builder
        self._offers = Offers(game)
        self._defined = [Node(element, file) for file in game.files for element in file.entries()]

    def read(self) -> None:
        builder, offers = self._builder, self._offers
        for link in offers.broken_links:
            builder.place = link.file.file_name
            cause = msg("“{text}” is in a file that was not given. Import them together.", text=link.name)
            builder.note("skipped", cause, msg("In files that were not given, and should be imported with these"))
        self._require_a_tank_game()

        reader = EntryReader(self._game, offers, builder, self._sister_game())
        tanks: dict[int, TankType] = {}
        for number, tank in enumerate(offers.tanks):
            with self._skipping(tank.node, tank.catalogue):
                tanks[number] = read_tank(tank, reader)
        self._read_the_rest(CardReader(reader, tanks), reader.sister_game)
        self._note_platoon_rules()
        builder.name = builder.name or self._game.files[0].title

    def _note_platoon_rules(self) -> None:
        """A catalogue's own rules are for a whole platoon, which a catalog has no place for."""
        linked = {link.get("targetId") for file in self._game.files for link in file.root.iter()}
        for file in self._game.files:
            self._builder.place = file.file_name
            for rule in () if file.is_game_system else file.root.iterfind("rules/rule"):
                if rule.get("id", "") in linked or name_key(name_of(rule)) == CREDITS:
                    continue
                name, text = name_of(rule), one_line(rule.findtext("description") or "")
                cause = msg("“{name}” is a rule for a whole platoon, and is not kept: “{text}”", name=name, text=text)
                self._builder.note("skipped", cause, msg("Rules for a whole platoon, which are not kept"))

    def _read_the_rest(self, cards: CardReader, sister_game: str | None) -> None:
        """In the files' order. Where no tank links to any card, nothing says that one is left out on purpose."""
        offers = self._offers
        has_tank = {node.element for tank in offers.tanks for node in (tank.node, tank.unit) if node}
        links_its_cards = any(element not in has_tank for element in offers.cards)
        for node in self._defined:
            if node.element in has_tank:
                continue
            with self._skipping(node, node.file):
                is_tank = self._game.info(node).tank_profile
                if node.element in offers.cards:
                    cards.read(offers.cards[node.element])
                elif not (is_tank or sister_game) and self._is_known_card(node):
                    cause = msg("{name} is offered to no tank, but is a known card, so it is read.", name=node.name)
                    self._builder.note("guessed", cause, msg("Known cards that are offered to no tank, and are read"))
                    cards.read(offers.to_its_catalogue(node))
                elif node.element.get("hidden") == "true" or node.element in offers.reached:
                    cause = msg("“{text}” is hidden, or is not for any of these tanks.", text=node.name)
                    self._builder.note("skipped", cause, msg("Hidden, or not for any of these tanks"))
                elif is_tank or links_its_cards:
                    cause = msg("“{text}” is not offered by any of these catalogues.", text=node.name)
                    self._builder.note("skipped", cause, msg("Not offered by any of these catalogues"))
                else:
                    cards.read(offers.to_its_catalogue(node))

    @contextmanager
    def _skipping(self, node: Node, file: DataFile) -> Iterator[None]:
        """An entry that cannot be read is noted, and the others are still read."""
        self._game.step()
        self._builder.place = file.file_name
        try:
            yield
        except TooManyLinksError:
            raise
        except UserError as error:
            cause = msg("{place}: {cause}", place=node.element.get("name", ""), cause=error.message)
            self._builder.note("skipped", cause, msg("Entries that cannot be read"), cause)

    def _sister_game(self) -> str | None:
        """The game's title, unless it is the bundled game: by its id, by its title, or by most of its tanks."""
        system = self._game.files[0]
        if system.game_id == _TANKS_ID or (system.is_game_system and set(name_terms(system.title)) <= _TANKS_TITLE):
            return None
        bundled = sum(self._is_bundled(tank.node) for tank in self._offers.tanks)
        if 2 * bundled >= len(self._offers.tanks):
            return None
        title = system.title[:_LONGEST_TITLE] or system.file_name[-_LONGEST_TITLE:]
        cause = msg("{name} is taken for a sister game. Its entries replace no bundled ones.", name=title)
        self._builder.place = system.file_name
        self._builder.note("guessed", cause)
        return title

    def _is_bundled(self, tank: Node) -> bool:
        namesake = self._builder.tank_namesake({"name": tank.name})
        profile = self._game.info(tank).tank_profile
        if namesake is None or namesake.from_game or profile is None:
            return False
        cells = {field_named(cell.name): cell for cell in profile.cells}
        return all(cells[figure].value == str(getattr(namesake, figure)) for figure in FIGURES)

    def _is_known_card(self, node: Node) -> bool:
        return self._builder.card_namesake({"name": node.name}, typos=True) is not None

    def _require_a_tank_game(self) -> None:
        """It has a tank, or most of its entries are cards that are known."""
        if self._offers.tanks or any(self._game.info(node).tank_profile for node in self._defined):
            return
        known_cards = [node for node in self._defined if self._is_known_card(node)]
        if 2 * len(known_cards) > len(self._defined):
            return
        profiles = [profile for node in self._defined for profile in self._game.info(node).profiles]
        fullest = max((characteristics(profile.element) for profile in profiles), key=len, default=[])
        if len(fullest) > 1:
            raise UserError(
                msg(
                    "{game} has the figures {names}. A tank needs an initiative, an attack (or firepower), a defence"
                    " (or survivability) and a hull (or hit points), so other games cannot be imported",
                    game=self._game.files[0].title,
                    names=[cell.name for cell in fullest[:_MOST_FIGURES_NAMED]],
                )
            )
        if self._offers.broken_links:
            names = [link.name for link in self._offers.broken_links[:3]]
            raise UserError(
                msg("it has no tanks, but links to other files for {names}. Import them together", names=names)
            )
        if all(file.is_game_system for file in self._game.files):
            raise UserError(msg("it has no tanks. Import it together with its catalogues (.cat or .catz)"))
        raise UserError(msg("nothing in it has an initiative, an attack, a defence and a hull"))
