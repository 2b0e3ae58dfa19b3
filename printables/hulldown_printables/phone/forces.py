"""A platoon on the page: its list, and its cards as they are printed, with the places to tap."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from hulldown_core.chat.vocabulary import digest
from hulldown_core.checks.restrictions import entry_name
from hulldown_core.skirmish.figures import figures
from hulldown_core.text import Text, msg
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.face import PrintedCard
from hulldown_printables.cards.grid import grid_for
from hulldown_printables.cards.tank import hull_boxes, tank_cards
from hulldown_printables.cards.upgrade import upgrade_cards
from hulldown_printables.phone.svg_pen import SvgPen


class CardDetail(IntEnum):
    """Which cards are drawn. A page that would be too large has fewer, and words in their place."""

    NONE = 0
    TANKS = 1
    ALL = 2


class TapBox(NamedTuple):
    """A place on a card, in hundredths of the card from its top left."""

    left: float
    top: float
    width: float
    height: float


class UpgradeView(NamedTuple):
    """One card that a tank carries."""

    name: Text
    faces: list[Markup]


class TankView(NamedTuple):
    """One tank. Without faces, it is only listed."""

    key: str  # under which the phone remembers its marks
    built: BuiltTank
    gear: Text
    profile: Text
    notes: Sequence[Text]
    faces: list[Markup]
    boxes: list[TapBox]
    upgrades: list[UpgradeView]


class CardPainter:
    """Draws the tanks of one page."""

    def __init__(self, pen: SvgPen, detail: CardDetail, occasion: object) -> None:
        """A page for another occasion starts with no marks."""
        self.pen, self._detail, self._occasion = pen, detail, occasion

    def key(self, *facts: object) -> str:
        return digest(self._occasion, *facts, length=10)

    def tank(self, built: BuiltTank, owner: str = "", notes: Sequence[Text] = ()) -> TankView:
        entry, catalog, kit = built.entry, built.catalog, built.kit
        key = self.key(owner, entry.id, entry.type, entry.cards, built.damage)
        gear = msg("{parts:,}", parts=[entry_name(name, catalog) for name in (entry.type, *entry.cards)])
        shown = [figure.words for figure in figures(kit)] if kit else []
        view = TankView(key, built, gear, msg("{parts:,}", parts=shown), notes, [], [], [])
        if self._detail == CardDetail.NONE:
            return view
        # Its damage is marked, and not drawn, so that a repair can take it off.
        cards = tank_cards(self.pen, built._replace(damage=0))
        faces = self._faces(cards, msg("{name}: {rule}", name=built.label, rule=view.profile))
        upgrades: list[UpgradeView] = []
        for card in catalog.known_cards(entry.cards):
            printed = upgrade_cards(self.pen, card, catalog, built) if self._detail == CardDetail.ALL else []
            upgrades.append(UpgradeView(card.name, self._faces(printed, card.name)))
        return view._replace(faces=faces, boxes=self._boxes(built), upgrades=upgrades)

    def _faces(self, cards: list[PrintedCard], name: Text) -> list[Markup]:
        pen = self.pen
        return [pen.picture(pen.options.card_size, name, partial(card.front, pen)) for card in cards]

    def _boxes(self, built: BuiltTank) -> list[TapBox]:
        grid = grid_for(self.pen.options)
        across, down = 100 / grid.width, 100 / grid.height
        boxes: list[TapBox] = []
        for box in hull_boxes(built.kit, grid) if built.kit else ():
            size = (box.east - box.west) * across, (box.north - box.south) * down
            boxes.append(TapBox(box.west * across, 100 - box.north * down, *size))
        return boxes


class ForceView(NamedTuple):
    """A platoon under its heading."""

    title: Text
    colour: str
    summary: Sequence[Text]
    faults: Sequence[Text]
    tanks: list[TankView]
