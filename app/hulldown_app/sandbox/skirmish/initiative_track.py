"""The initiative track: the turn, the score, and every tank in the order in which they act."""

from PySide6.QtWidgets import QLayout, QWidget

import hulldown_scenarios
from hulldown_app.widgets.controls import column, frame, label, row, tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import Livery
from hulldown_core.skirmish.keywords import keyword_name, keyword_rule
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import target_of, turn_limit_of
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.wording import card_text, critical_summary, phase_name
from hulldown_core.text import Text, msg


def initiative_track(position: Position, liveries: list[Livery], game_over: bool) -> QLayout:
    lines = column(label(_title(position), "title"), spacing=3)
    if position.objectives or mission_type_of(position.scenario).by_conditions:
        lines.addWidget(label(_score(position, liveries), "strong", wrap=True))
    for index, slot in enumerate(position.order):
        places_ahead = index - position.acting
        when = "" if game_over else _when(places_ahead)
        acting = places_ahead == 0 and not game_over
        lines.addWidget(_entry(position, position.tanks[slot.tank], liveries, str(slot.initiative), when, acting))
    ordered = {slot.tank for slot in position.order}
    for tank in position.tanks:
        if tank.number not in ordered:
            lines.addWidget(_entry(position, tank, liveries))
    return lines


def _title(position: Position) -> str:
    phase = phase_name(position.phase)
    if not position.turn:
        return words(phase)
    limit = turn_limit_of(position.scenario.mission)
    turn = msg("Turn {n} of {limit}", n=position.turn, limit=limit) if limit else msg("Turn {n}", n=position.turn)
    return tr("{a} · {b}", a=turn, b=phase)


def _score(position: Position, liveries: list[Livery]) -> str:
    scores = [f"{livery.symbol} {points}" for livery, points in zip(liveries, position.victory_points, strict=True)]
    text = tr("Victory points: {scores}", scores="   ".join(scores))
    if target := target_of(position.scenario.mission):
        text += tr("\nFirst to {n} wins", n=target)
    return text


def _when(places_ahead: int) -> str:
    if places_ahead < 0:
        return "✓"
    return {0: tr("now"), 1: tr("next")}.get(places_ahead, "")


def _entry(
    position: Position, tank: Tank, liveries: list[Livery], initiative: str = "", when: str = "", acting: bool = False
) -> QWidget:
    colour, symbol = liveries[tank.side]
    name = label(f"{symbol} {words(tank.label)}", "strong", wrap=True)
    if tank.status != "wrecked":
        name.setStyleSheet(f"color: {legible(colour)}")
    number = label(initiative, "figure")
    number.setFixedWidth(26)
    heading = row(name, label(when, "heading"), grow=0)
    text = column(heading, label(_condition(tank), "muted", wrap=True), spacing=0)
    entry = frame(row(number, text, margin=4, spacing=4, grow=1), "chosen" if acting else "card")
    entry.setToolTip(tooltip(tank_details(position, tank)).replace("\n", "<br>"))
    return entry


def _condition(tank: Tank) -> str:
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
        lines.append(tr("{name}: {rule}", name=keyword_name(keyword), rule=keyword_rule(keyword, position.rules)))
    for card in kit.cards:
        lines.append(tr("{name}: {rule}", name=card.name, rule=card_text(card, catalog)))
    for critical in kit.criticals:
        lines.append(words(critical_summary(critical)))
    return "\n".join(lines)
