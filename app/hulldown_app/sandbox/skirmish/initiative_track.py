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


def track(position: Position, liveries: list[Livery], over: bool) -> QLayout:
    mission, phase = position.scenario.mission, phase_name(position.phase)
    limit = turn_limit_of(mission)
    turn = msg("Turn {n} of {limit}", n=position.turn, limit=limit) if limit else msg("Turn {n}", n=position.turn)
    lines = column(label(tr("{a} · {b}", a=turn, b=phase) if position.turn else words(phase), "title"), spacing=3)
    if position.objectives or mission_type_of(position.scenario).by_conditions:
        scores = [f"{livery.symbol} {points}" for livery, points in zip(liveries, position.victory_points, strict=True)]
        goal = tr("\nFirst to {n} wins", n=target) if (target := target_of(mission)) else ""
        lines.addWidget(label(tr("Victory points: {scores}", scores="   ".join(scores)) + goal, "strong", wrap=True))
    for index, slot in enumerate(position.order):
        ahead = index - position.acting
        when = "" if over else {0: tr("now"), 1: tr("next")}.get(ahead, "✓" * (ahead < 0))
        lines.addWidget(
            _entry(position, position.tanks[slot.tank], liveries, str(slot.initiative), when, ahead == 0 and not over)
        )
    ordered = {slot.tank for slot in position.order}
    for tank in position.tanks:
        if tank.number not in ordered:
            lines.addWidget(_entry(position, tank, liveries, "", "", False))
    return lines


def _entry(position: Position, tank: Tank, liveries: list[Livery], initiative: str, when: str, now: bool) -> QWidget:
    colour, symbol = liveries[tank.side]
    name = label(f"{symbol} {words(tank.label)}", "strong", wrap=True)
    if tank.status != "wrecked":
        name.setStyleSheet(f"color: {legible(colour)}")
    number = label(initiative, "figure")
    number.setFixedWidth(26)
    text = column(row(name, label(when, "heading"), grow=0), label(_condition(tank), "muted", wrap=True), spacing=0)
    entry = frame(row(number, text, margin=4, spacing=4, grow=1), "chosen" if now else "card")
    entry.setToolTip(tooltip(details(position, tank)).replace("\n", "<br>"))
    return entry


def _condition(tank: Tank) -> str:
    if tank.status == "waiting":
        return tr("Arrives on turn {n}", n=tank.arrives) if tank.arrives else tr("Not deployed yet")
    if tank.status != "active":
        return tr("Wrecked") if tank.status == "wrecked" else tr("Has left the table")
    parts: list[Text] = [msg("Hull {left}/{hull}", left=tank.hull_left, hull=tank.kit.hull)]
    parts.append(msg("stationary") if tank.stationary else msg("speed {n}", n=tank.speed))
    return tr("{parts:,}", parts=[*parts, *(critical.name for critical in tank.kit.repairable)])


def details(position: Position, tank: Tank) -> str:
    """All that the tank now carries, a line each."""
    kit, catalog = tank.kit, hulldown_scenarios.catalog().under(position.scenario.catalog)
    lines = [
        tr("{type}: attack {attack}, defence {defence}.", type=kit.type.name, attack=kit.attack, defence=kit.defence)
    ]
    lines += [
        tr("{name}: {rule}", name=keyword_name(word), rule=keyword_rule(word, position.rules)) for word in kit.keywords
    ]
    lines += [tr("{name}: {rule}", name=card.name, rule=card_text(card, catalog)) for card in kit.cards]
    return "\n".join(lines + [words(critical_summary(critical)) for critical in kit.criticals])
