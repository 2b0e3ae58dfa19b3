"""The initiative track: every tank, in the order in which they act."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QLayout

import hulldown_scenarios
from hulldown_app.widgets.controls import TileButton, column, image, label, row, tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import clear_pixmap, tank_picture
from hulldown_app.widgets.theme import legible, shades
from hulldown_core.art.markers import Livery
from hulldown_core.skirmish.keywords import has_effect, keyword_name, keyword_rule
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.wording import card_text, critical_summary
from hulldown_core.text import Text, msg

PICTURE = 60, 20


def initiative_track(
    position: Position, liveries: list[Livery], game_over: bool, open_card: Callable[[Tank], object]
) -> QLayout:
    lines = column(spacing=3)

    def add(tank: Tank, initiative: str = "", when: str = "", acting: bool = False) -> None:
        face = _face(tank, liveries[tank.side], initiative, when)
        name = tr("The card of {tank}", tank=tank.label)
        entry = TileButton(name, face, partial(open_card, tank), "acting" if acting else "tile")
        entry.setToolTip(tooltip(tank_details(position, tank)).replace("\n", "<br>"))
        lines.addWidget(entry)

    for index, slot in enumerate(position.order):
        places_ahead = index - position.acting
        when = "" if game_over else _when(places_ahead)
        add(position.tanks[slot.tank], str(slot.initiative), when, acting=places_ahead == 0 and not game_over)
    ordered = {slot.tank for slot in position.order}
    for tank in position.tanks:
        if tank.number not in ordered:
            add(tank)
    return lines


def _when(places_ahead: int) -> str:
    if places_ahead < 0:
        return "✓"
    return {0: tr("now"), 1: tr("next")}.get(places_ahead, "")


def _face(tank: Tank, livery: Livery, initiative: str, when: str) -> QLayout:
    in_play = tank.status in ("active", "waiting")
    colour = legible(livery.colour) if in_play else shades().muted
    name = escape(f"{livery.symbol} {words(tank.label)}")
    title = label(role="" if in_play else "muted", wrap=True)
    title.setTextFormat(Qt.TextFormat.RichText)
    title.setText(f'<b style="color: {colour}">{name}</b>&ensp;{escape(words(tank.kit.type.name))}')
    number = label(initiative, "figure")
    number.setFixedWidth(26)
    profile = tank_picture(tank.kit.type, hulldown_scenarios.catalog(), *PICTURE)
    heading = row(title, label(when, "heading"), spacing=4, grow=0)
    picture = image(profile if in_play else _faded(profile))
    below = row(label(condition(tank), "muted", wrap=True), picture, spacing=2, grow=0)
    face = row(number, column(heading, below, spacing=0), spacing=2, grow=1)
    face.setContentsMargins(4, 2, 5, 1)
    return face


def _faded(picture: QPixmap) -> QPixmap:
    """Into its ground. Qt's own greying would make it paler, and so brighter in a dark theme."""
    faded = clear_pixmap(*PICTURE)
    with QPainter(faded) as painter:
        painter.setOpacity(0.3)
        painter.drawPixmap(0, 0, picture)
    return faded


def condition(tank: Tank) -> str:
    if tank.status == "waiting":
        return tr("Arrives on turn {n}", n=tank.arrives) if tank.arrives else tr("Not deployed yet")
    if tank.status != "active":
        return tr("Wrecked") if tank.status == "wrecked" else tr("Has left the table")
    parts: list[Text] = [msg("Hull {left}/{hull}", left=tank.hull_left, hull=tank.kit.hull)]
    parts.append(msg("stationary") if tank.stationary else msg("speed {n}", n=tank.speed))
    parts += [critical.name for critical in tank.kit.repairable]
    return tr("{parts:,}", parts=parts)


def tank_details(position: Position, tank: Tank) -> str:
    """All that the tank now carries, a line each."""
    kit = tank.kit
    catalog = hulldown_scenarios.catalog().under(position.scenario.catalog)
    lines = [
        tr("{type}: attack {attack}, defence {defence}.", type=kit.type.name, attack=kit.attack, defence=kit.defence)
    ]
    for keyword in kit.keywords:
        if has_effect(keyword, position.rules):
            rule = keyword_rule(keyword, position.rules, kit.type)
            lines.append(tr("{name}. {rule}", name=keyword_name(keyword), rule=rule))
    for card in kit.cards:
        lines.append(tr("{name}. {rule}", name=card.name, rule=card_text(card, catalog)))
    for critical in kit.criticals:
        lines.append(words(critical_summary(critical)))
    return "\n".join(lines)
