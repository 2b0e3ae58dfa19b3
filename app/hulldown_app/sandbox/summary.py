"""How a game went, for the card that ends it."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.widgets.controls import column, frame, label
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import Livery
from hulldown_core.games import game_of
from hulldown_core.match import End


def headline(game: LiveGame, end: End) -> str:
    """Said to the player, if there is only one."""
    if not end.winners:
        teams = game_of(game.scenario).scoreboard(game.record.state).teams
        return tr("The mission has failed.") if len(teams) == 1 else tr("It is a draw.")
    if game.lone_person is not None:
        return tr("You win!") if game.lone_person in end.winners else tr("You lose.")
    return tr("Winner: {sides}", sides=[game.scenario.sides[side].label for side in end.winners])


def summary(game: LiveGame, end: End, liveries: list[Livery]) -> QWidget:
    """Why it ended, how long it took, what each side lost and dealt, and the tank that did most."""
    rules = game_of(game.scenario)
    turns = game.position.turn
    length = tr("It took {n} {n:turn|turns}.", n=turns)
    if rules.has_rounds:
        length = tr("It took {n} {n:round|rounds}.", n=turns)
    lines = column(label(f"{words(end.reason)} {length}", wrap=True), spacing=6)
    tanks = game.position.tanks
    if any(tank.dealt or tank.destroyed for tank in tanks):
        lines.addLayout(_losses(game, liveries))
    best = max(tanks, key=lambda tank: tank.dealt)
    if best.dealt:
        lines.addWidget(label(_praise(best, liveries[best.side], rules.has_damage), wrap=True))
    lines.setContentsMargins(0, 0, 0, 4)
    return frame(lines)


def _losses(game: LiveGame, liveries: list[Livery]) -> QLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(2)
    grid.setHorizontalSpacing(16)
    grid.setColumnStretch(0, 1)

    def add_figures(line: int, role: str, *texts: str) -> None:
        for place, text in enumerate(texts, 1):
            grid.addWidget(label(text, role), line, place, Qt.AlignmentFlag.AlignRight)

    dealt = tr("Damage dealt") if game_of(game.scenario).has_damage else tr("Enemies felled")
    add_figures(0, "muted", tr("Losses"), dealt)
    for index, livery in enumerate(liveries):
        tanks = [tank for tank in game.position.tanks if tank.side == index]
        name = label(f"{livery.symbol} {words(game.scenario.sides[index].label)}", "strong", wrap=True)
        name.setStyleSheet(f"color: {legible(livery.colour)}")
        grid.addWidget(name, index + 1, 0)
        lost = sum(tank.destroyed for tank in tanks)
        add_figures(index + 1, "", f"{lost}/{len(tanks)}", str(sum(tank.dealt for tank in tanks)))
    return grid


def _praise(tank: Any, livery: Livery, has_damage: bool) -> str:
    """The tank is of whichever game this is."""
    name = f"{livery.symbol} {words(tank.label)}"
    if has_damage:
        return tr("Best shot: {tank}, which dealt {n} damage.", tank=name, n=tank.dealt)
    return tr("Best shot: {tank}, which felled {n}.", tank=name, n=tank.dealt)
