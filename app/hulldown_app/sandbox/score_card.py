"""The card that stays in view: the turn, the turns left, each side's score, and how to win."""

from PySide6.QtWidgets import QFrame, QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.widgets.controls import column, label, row, set_style, show_text, tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import Livery
from hulldown_core.games import game_of
from hulldown_core.match import End
from hulldown_core.match.scoreboard import TeamScore
from hulldown_core.text import Message


class ScoreCard(QFrame):
    """A goal that all share is given once. Otherwise each team's is under its name."""

    def __init__(self, game: LiveGame, liveries: list[Livery]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._game = game
        self._liveries = liveries
        self.stage = label(role="title", wrap=True)
        self.time_left = label(role="heading", wrap=True)
        self.goal = label(wrap=True)
        self._measure = label(role="muted")
        self.teams = Rows(lambda _: _TeamLine(), spacing=1)
        heading = row(self.time_left, self._measure, grow=0)
        self.setLayout(column(self.stage, heading, self.teams, self.goal, margin=8, spacing=2))

    def refresh(self) -> None:
        game = self._game
        rules = game_of(game.scenario)
        board = rules.scoreboard(game.record.state)
        self.stage.setText(words(board.stage))
        self.time_left.setText(tr("Game over") if isinstance(game.prompt, End) else words(board.time_left))
        self._measure.setText(words(board.measure))
        goals = [_sentences(team.goals) for team in board.teams]
        shared = len(set(goals)) == 1
        show_text(self.goal, goals[0] if shared else "")
        for (line, team), goal in zip(self.teams.paired_with(board.teams), goals, strict=True):
            line.display(self._name_of(team), self._liveries[team.sides[0]], words(team.score), "" if shared else goal)
        terms = "\n".join(map(words, rules.terms(game.scenario)))
        self.setToolTip(tooltip(terms).replace("\n", "<br>"))

    def _name_of(self, team: TeamScore) -> str:
        names = []
        for side in team.sides:
            name = f"{self._liveries[side].symbol} {words(self._game.scenario.sides[side].label)}"
            names.append(tr("{name} (you)", name=name) if side == self._game.lone_person else name)
        return "  ".join(names)


def _sentences(goals: list[Message]) -> str:
    return "⚑ " + tr("{sentences: }", sentences=goals)


class _TeamLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name = label(role="strong", wrap=True)
        self.score = label(role="title")
        self._goal = label(wrap=True)
        self.setLayout(column(row(self._name, self.score, grow=0), self._goal, spacing=0))

    def display(self, name: str, livery: Livery, score: str, goal: str) -> None:
        self._name.setText(name)
        set_style(self._name, f"color: {legible(livery.colour)}")
        self.score.setText(score)
        show_text(self._goal, goal)
