"""What reading a tank and reading a card have in common."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from hulldown_core.documents.catalog import ANY_NATION
from hulldown_core.formats.battlescribe.data_file import DataFile, name_of
from hulldown_core.formats.battlescribe.game_files import GameFiles, Node
from hulldown_core.formats.battlescribe.modifiers import modifiers_of
from hulldown_core.formats.battlescribe.offers import Offers
from hulldown_core.formats.catalog_builder import CatalogBuilder, Fields
from hulldown_core.formats.vocabulary import nation_in_title
from hulldown_core.text import UserError, msg

HERO_MARKS: Final = "•●·∙*"  # in front of a name


class EntryReader(NamedTuple):
    """One game, and the catalog that its entries go into."""

    game: GameFiles
    offers: Offers
    builder: CatalogBuilder
    sister_game: str | None  # its title, if it is not the bundled game

    def common_fields(self, places: list[Node], unit_cost: float = 0) -> Fields:
        """The name, the points and the game of an entry that is offered in those places."""
        node = places[0]
        name = node.name.lstrip(HERO_MARKS + " ")
        if not name:
            raise UserError(msg("an entry has no name"))
        costs = {place.cost for place in places}
        points = min(costs) + unit_cost
        unapplied = set().union(*map(self._unapplied_fields, places))
        if len(costs) > 1 or unapplied & node.cost_fields:
            cause = msg("The cost of {name} varies; {n} is taken.", name=name, n=points)
            taken = msg("{name} ({n})", name=name, n=points)
            self.builder.note("guessed", cause, msg("Costs that vary, with the one that is taken"), taken)
        if unapplied - node.cost_fields or node.element in self.offers.conditional:
            cause = msg("{name} changes with what else is chosen, which is not followed.", name=name)
            self.builder.note(
                "flagged", cause, msg("Entries that change with what else is chosen, which is not followed")
            )
        fields: Fields = {"name": name, "points": points}
        return fields | {"from_game": self.sister_game} if self.sister_game else fields

    def nation_of(self, file: DataFile) -> str:
        return ANY_NATION if file.is_shared else self.builder.nation_id(nation_in_title(file.title))

    def kinds_of(self, entry: Node) -> Iterator[str]:
        """The names of its profiles' types, and of its categories."""
        for profile in self.game.info(entry).profiles:
            type_id = profile.element.get("profileTypeId", profile.element.get("typeId"))
            if profile_type := self.game.find(type_id, profile.file):
                yield name_of(profile_type.element)
            yield profile.element.get("profileTypeName", profile.element.get("typeName", ""))
        for category_id in entry.category_ids:
            if category := self.game.find(category_id, entry.file):
                yield name_of(category.element)

    def _unapplied_fields(self, entry: Node) -> set[str]:
        """What its modifiers would change, but for those that are followed."""
        followed = {"name", *entry.cost_fields}
        fields = set()
        for modifier in modifiers_of(entry.parts):
            if modifier.field != "hidden" and not (modifier.always_applies and modifier.field in followed):
                fields.add(modifier.field)
        info = self.game.info(entry)
        for node in info.profiles + info.rules:
            fields |= {modifier.field for modifier in modifiers_of(node.parts) if not modifier.always_applies}
        return fields
