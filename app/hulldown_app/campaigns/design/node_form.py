"""The selected mission or ending: its name, its story, and where each outcome leads."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.campaigns.design.campaign_forms import Attempt
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, form, label, row
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField, ProseField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign import edits
from hulldown_core.campaign.graph import outcomes, seats_of
from hulldown_core.campaign.wording import outcome_livery, outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, Chapter, Ending
from hulldown_core.text import Name, Text, msg


class NodeForm(Placeholder):
    def __init__(self, attempt: Attempt, open_mission: Callable[[str], None]) -> None:
        super().__init__()
        self._attempt, self._open = attempt, open_mission
        self._shape: object = ()
        self._id = ""
        # The fields stay while the selection does, so that typing keeps its place. Each has one of these.
        self._showers: list[Callable[[Campaign, Any], object]] = []

    def display(self, campaign: Campaign, selection: str | None) -> None:
        node = campaign.nodes.get(selection or "")
        possible = outcomes(campaign, node) if isinstance(node, Chapter) else []
        if self._shape != (shape := (selection, type(node), possible, campaign.factions)):
            self._shape, self._id, self._showers = shape, selection or "", []
            if node is None:
                self.hold(
                    column(
                        label(tr("Click a mission or an ending on the chart."), "muted", wrap=True), STRETCH, margin=6
                    )
                )
            else:
                self.hold(self._mission(campaign, possible) if isinstance(node, Chapter) else self._ending())
        for show in self._showers:
            show(campaign, node)

    def _editor(self, what: str, edit: Callable[[Campaign, Any, Any], Campaign]) -> Callable[..., None]:
        """A field may report after the selection has moved on, so it keeps its own node's id."""
        node = self._id
        return lambda value=None: self._attempt(what, lambda c: edit(c, c.nodes[node], value) if node in c.nodes else c)

    def _ending(self) -> QLayout:
        def setter(field: str) -> Callable[..., None]:
            return self._editor(
                tr("Change the ending"), lambda c, ending, value: c.with_node(ending.changed(**{field: value}))
            )

        name, story = (
            NameField(tr("Name the ending"), setter("name")),
            ProseField(tr("How the story ends"), setter("story")),
        )
        winner = ChoiceField[str | None]([], setter("winner"))

        def show(campaign: Campaign, ending: Ending) -> None:
            name.display(ending.name)
            story.display(ending.story)
            named = ((outcome, outcome_name(campaign, outcome)) for outcome in (*campaign.faction_ids, DRAW))
            winner.offer([(None, msg("Most campaign points win")), *named])
            winner.display(ending.winner)

        self._showers.append(show)
        return column(form((tr("Name"), name), (tr("Result"), winner)), story, margin=6, grow=1)

    def _mission(self, campaign: Campaign, possible: list[str]) -> QLayout:
        def rename(c: Campaign, mission: Chapter, name: Name) -> Campaign:
            return c.with_node(mission.changed(scenario=mission.scenario.changed(name=name)))

        name = NameField(tr("Name the mission"), self._editor(tr("Rename"), rename))
        start = button(tr("Start here"), self._editor(tr("Start here"), lambda c, m, _: edits.starting_at(c, m)))
        swap = button(tr("Swap sides"), self._editor(tr("Swap sides"), lambda c, m, _: edits.with_sides_rotated(c, m)))
        sides = label(role="muted", wrap=True)

        def show(campaign: Campaign, mission: Chapter) -> None:
            name.display(mission.scenario.name)
            start.setEnabled(mission.id != campaign.missions[0].id)
            seated = zip([side.label for side in mission.scenario.sides], seats_of(mission.scenario), strict=True)
            takes = [
                msg("{faction} as {side}", faction=campaign.factions[seat].label, side=side)
                for side, seat in seated
                if seat < len(campaign.factions) and campaign.factions[seat].label != side
            ]
            sides.setText(tr("{parts:;}.", parts=takes) if takes else "")

        self._showers.append(show)
        table = button(tr("Open its table"), partial(self._open, self._id), "primary")
        layout = column(form((tr("Name"), name)), row(table, start, swap, spacing=4), sides, margin=6, spacing=6)
        for outcome in possible:
            layout.addLayout(self._outcome(campaign, outcome))
        if campaign.game == "skirmish":
            layout.addWidget(label(tr("Extra points, for this mission only"), "heading"))
            layout.addLayout(form(*((words(f.label), self._extra(f.id)) for f in campaign.factions)))
        layout.addStretch(1)
        return layout

    def _outcome(self, campaign: Campaign, outcome: str) -> QLayout:
        def setter(what: str, field: str) -> Callable[..., None]:
            return self._editor(what, lambda c, m, value: edits.with_link(c, m.id, outcome, **{field: value}))

        colour, symbol = outcome_livery(campaign, outcome)
        title = label(f"{symbol} {words(outcome_name(campaign, outcome))}", "strong", wrap=True)
        title.setStyleSheet(f"color: {legible(colour)}")
        target = ChoiceField[str | None]([], setter(tr("Link an outcome"), "to"))
        target.setAccessibleName(words(outcome_name(campaign, outcome)))
        target.setFixedWidth(190)
        story = ProseField(tr("What happens next, to read aloud"), setter(tr("Edit the story"), "story"))
        story.setFixedHeight(58)

        def show(campaign: Campaign, mission: Chapter) -> None:
            nodes: list[tuple[str | None, Text]] = [(name, node.label) for name, node in campaign.nodes.items()]
            link = mission.link(outcome)
            target.offer([(None, msg("Leads nowhere yet")), *nodes])
            target.display(link.to if link.to in campaign.nodes else None)
            story.display(link.story)

        self._showers.append(show)
        return column(row(title, target, grow=0), story, spacing=3)

    def _extra(self, faction: str) -> QWidget:
        def give(c: Campaign, mission: Chapter, points: float) -> Campaign:
            return c.with_node(mission.changed(extra_points=mission.extra_points | {faction: int(points)}))

        field = NumberField(-10_000, 10_000, self._editor(tr("Change the limit"), give))
        self._showers.append(lambda _, mission: field.display(mission.extra_points.get(faction, 0)))
        return field
