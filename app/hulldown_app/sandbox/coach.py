"""A lesson in the sandbox: its words above the table, its ring on it, and the way on between steps."""

from PySide6.QtWidgets import QFrame

import hulldown_scenarios
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.prompt_card import Choice, PromptCard
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import button, column, label, row, set_style, show_text
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.hints import Hint
from hulldown_core.documents import Scenario
from hulldown_core.documents.lesson import Ring
from hulldown_core.geometry import circle
from hulldown_core.lessons.tutor import LessonPlace, Tutor

LINES = 7  # of room that is kept, so that the table does not change size at every step
RING_COLOUR = "#ffd83d"


class Coach(QFrame):
    """Shows where the learner stands. It is hidden in a game with no lesson."""

    def __init__(self, game: LiveGame, view: TableView) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._game = game
        self._view = view
        self._ring: Ring | None = None
        self.title = label(role="title", wrap=True)
        self.rule = label(wrap=True)
        self.task = label(role="strong", wrap=True)
        self._demonstrate = button(tr("Do it for me"), lambda: game.consult(Tutor.demonstrate))
        self._leave = button(
            tr("End the lesson"), game.end_lesson, "quiet", tr("Play on from here, against the bot and with real dice")
        )
        head = row(self.title, self._demonstrate, self._leave, spacing=4, grow=0)
        lines = column(head, self.rule, self.task, margin=10, spacing=4)
        lines.addStretch(1)
        self.setLayout(lines)
        self.setMinimumHeight(LINES * self.fontMetrics().lineSpacing() + 24)
        self.hide()
        if game.tutor:
            view.underlay = self._paint_ring
            game.changed.connect(self._keep_suspense)

    def _keep_suspense(self) -> None:
        """The table may take a while to show what has happened. The page refreshes this once it has."""
        self.refresh(outcome=False)

    def refresh(self, outcome: bool = True) -> None:
        tutor = self._game.tutor
        self.setVisible(tutor is not None)
        if tutor is None:
            self._mark(None)
            return
        place = tutor.place(self._game.record)
        if not outcome:
            place = place._replace(status="under-way")
        step, steps = place.attempt.step, len(tutor.lesson.steps)
        self.title.setText(tr("{n} of {total}: {title}", n=place.number + 1, total=steps, title=step.title))
        self.rule.setText(words(step.rule))
        self._show_task(tutor, place)
        self._demonstrate.setEnabled(place.status != "done")
        self._mark(None if place.status == "done" else step.goal.ring)

    def _show_task(self, tutor: Tutor, place: LessonPlace) -> None:
        step = place.attempt.step
        match place.status:
            case "done":
                text, colour = f"✓ {words(step.upshot)}", theme.legible(theme.GOOD)
            case "astray":
                text, colour = words(step.miss), theme.legible(theme.WARNING)
            case "under-way":
                text, colour = f"→ {words(step.task)}", theme.shades().ink
        if tutor.restaged is place.attempt.states[0]:
            text += " " + tr("(The table has been set up afresh for this step.)")
        show_text(self.task, text)
        set_style(self.task, f"color: {colour}")

    def _mark(self, ring: Ring | None) -> None:
        if ring != self._ring:
            self._ring = ring
            self._view.redraw()

    def _paint_ring(self, overlay: Overlay) -> None:
        if ring := self._ring:
            outline = circle(ring.centre, ring.radius)
            overlay.outline(outline, theme.NIGHT, 6)
            overlay.outline(outline, RING_COLOUR, 3.5, fill=0.35)

    def selection(self) -> Hint | None:
        """Of the tank that the step is about."""
        tutor = self._game.tutor
        selected = tutor and tutor.place(self._game.record).attempt.step.selected
        return next((Hint("", tank=tank.number) for tank in self._game.position.tanks if tank.id == selected), None)

    def way_on(self) -> tuple[str, Choice]:
        """From a step that has ended: what to say, and what to offer."""
        game, tutor = self._game, self._game.tutor
        assert tutor is not None
        place = tutor.place(game.record)
        if place.status == "astray":
            again = Choice(tr("Try again"), lambda: game.consult(Tutor.try_again), default=True)
            return tr("That was not quite it."), again
        if place.number + 1 == len(tutor.lesson.steps):
            return words(tutor.lesson.farewell), Choice(tr("Play a full game"), self._play_in_full, default=True)
        following = tutor.lesson.steps[place.number + 1]
        go_on = Choice(tr("Next: {title}", title=following.title), lambda: game.consult(Tutor.go_on), default=True)
        return tr("Go on when you are ready."), go_on

    def ask_to_go_on(self, card: PromptCard) -> None:
        news, choice = self.way_on()
        card.ask(tr("Lesson"), theme.ACCENT, news, [choice])

    def _play_in_full(self) -> None:
        assert self._game.tutor is not None
        mission = hulldown_scenarios.example(self._game.tutor.lesson.next_mission)
        assert isinstance(mission, Scenario)
        self._game.tab_wanted.emit(LiveGame.against_bots(mission))
