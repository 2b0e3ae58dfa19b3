"""The answers to the lab's further questions, laid out to go above the charts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from PySide6.QtWidgets import QLayout

from hulldown_app.lab.charts import Bar, Bars, rate_bar
from hulldown_app.lab.verdict_panel import DoubtList
from hulldown_app.widgets.controls import STRETCH, button, column, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.flick.hands import HANDS
from hulldown_core.lab.balance import Remedy, remedy_words
from hulldown_core.lab.best_lists import Suggestion, list_words
from hulldown_core.lab.causes import Cause, Explanation, cause_words
from hulldown_core.lab.verdict import Doubt
from hulldown_core.simulation.rates import Interval
from hulldown_core.simulation.wording import team_names
from hulldown_core.text import Message, Text, msg

AXIS_STEP: Final = 0.2  # the chart of causes reaches a whole number of these, either side of zero


def explanation_layout(scenario: Scenario, explanation: Explanation) -> QLayout:
    colours = [livery.colour for livery in liveries([side.id for side in scenario.sides])]
    names = team_names(scenario)
    if explanation.causes:
        return causes_layout(
            [*names.values()], [colours[team] for team in names], explanation.causes, explanation.notes
        )
    chart = Bars()
    lines = list(explanation.notes)
    if explanation.hands:
        chart.display([rate_bar(HANDS[hand].name, rate, colours[0]) for hand, rate in explanation.hands.items()])
        lines.append(msg("The chance of success with each hand, in %."))
    return column(chart, *(label(words(line), wrap=True) for line in lines), spacing=3)


def causes_layout(sides: Sequence[Text], colours: Sequence[str], causes: list[Cause], notes: list[Message]) -> QLayout:
    """Between two sides."""
    first, second = sides
    furthest = max(abs(cause.points) + cause.margin for cause in causes)
    reach = AXIS_STEP * (int(furthest / AXIS_STEP) + 1)
    chart = Bars()
    chart.display([_cause_bar(cause, *colours) for cause in causes], (-reach, reach))
    key = msg("Points of win rate: to the right for {first}, to the left for {second}.", first=first, second=second)
    lines = [key, *(cause_words(sides, cause) for cause in causes), *notes]
    return column(chart, *(label(words(line), wrap=True) for line in lines), spacing=3)


def _cause_bar(cause: Cause, first_colour: str, second_colour: str) -> Bar:
    colour = first_colour if cause.points > 0 else second_colour
    interval = Interval(cause.points - cause.margin, cause.points + cause.margin)
    return Bar(cause.name, cause.points, tr("{n:+.0f}", n=100 * cause.points), colour, interval)


def remedy_layout(remedy: Remedy, apply: Callable[[Scenario], None]) -> QLayout:
    on_apply = partial(apply, remedy.change.scenario) if remedy.change else None
    return change_layout(remedy_words(remedy), remedy.outcome.doubts, on_apply)


def change_layout(lines: list[Message], doubts: Sequence[Doubt], apply: Callable[[], None] | None) -> QLayout:
    """The first line is the headline. There is a button if there is something to apply."""
    headline, *details = lines
    layout = column(label(words(headline), "title", wrap=True), *(label(words(line), wrap=True) for line in details))
    doubt_list = DoubtList()
    layout.addWidget(doubt_list)
    doubt_list.display(doubts)
    if apply:
        layout.addLayout(row(button(tr("Apply this change"), apply, "primary"), STRETCH))
    return layout


def suggestions_layout(
    suggestions: list[Suggestion],
    catalog: Catalog,
    use: Callable[[Suggestion], None],
    open_platoon: Callable[[Suggestion], None],
) -> QLayout:
    def suggestion_row(suggestion: Suggestion) -> QLayout:
        title = tr("Wins {rate}, with {n} points:", rate=suggestion.rate.words, n=suggestion.platoon.points(catalog))
        tanks = label("\n".join(map(words, list_words(suggestion.platoon, catalog))), wrap=True)
        use_button = button(tr("Use it here"), lambda: use(suggestion))
        open_button = button(tr("Open as a platoon"), lambda: open_platoon(suggestion))
        text = column(label(title, "strong", wrap=True), tanks, spacing=2)
        return row(text, use_button, open_button, grow=0)

    games = suggestions[0].rate.games
    note = tr("Each rate is from {n} fresh games between bots, against this one enemy.", n=games)
    return column(*map(suggestion_row, suggestions), label(note, "muted", wrap=True), spacing=12)
