"""The selected mission or ending: its name, its story, and where each outcome leads."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from hulldown_app.campaigns.design.campaign_forms import MOST_POINTS, ApplyEdit
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, form, label, row
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField, ProseField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign import edits
from hulldown_core.campaign.graph import outcomes, seats_of
from hulldown_core.campaign.wording import outcome_livery, outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, Chapter, Ending, Faction, Node
from hulldown_core.games import game_of
from hulldown_core.text import Message, Name, Text, msg


class NodeForm(Placeholder):
    """Holds the form of whatever is selected. The fields stay while the selection does, so typing keeps its place."""

    def __init__(self, apply: ApplyEdit, open_mission: Callable[[str], None]) -> None:
        super().__init__()
        self._apply = apply
        self._open_mission = open_mission
        self._built_for: tuple[object, ...] = ()

    def display(self, campaign: Campaign, selection: str | None) -> None:
        node = campaign.nodes.get(selection or "")
        possible = outcomes(campaign, node) if isinstance(node, Chapter) else []
        needed_for = (selection, type(node), possible, campaign.factions)
        if needed_for != self._built_for:
            self._built_for = needed_for
            self.hold(self._form_for(campaign, node))
        if isinstance(self.content, MissionForm | EndingForm):
            self.content.display(campaign)

    def _form_for(self, campaign: Campaign, node: Node | None) -> QWidget | QLayout:
        if isinstance(node, Chapter):
            return MissionForm(campaign, node, self._apply, partial(self._open_mission, node.id))
        if isinstance(node, Ending):
            return EndingForm(node, self._apply)
        return column(label(tr("Click a mission or an ending on the chart."), "muted", wrap=True), STRETCH, margin=6)


class EndingForm(QFrame):
    """One ending's name, winner and story."""

    def __init__(self, ending: Ending, apply: ApplyEdit) -> None:
        super().__init__()
        self._id = ending.id
        self._apply = apply
        self._name = NameField(tr("Name the ending"), lambda name: self._change(name=name))
        self._story = ProseField(tr("How the story ends"), lambda story: self._change(story=story))
        self._winner = ChoiceField[str | None]([], lambda winner: self._change(winner=winner))
        fields = form((tr("Name"), self._name), (tr("Result"), self._winner))
        self.setLayout(column(fields, self._story, margin=6, grow=1))

    def display(self, campaign: Campaign) -> None:
        ending = next(ending for ending in campaign.endings if ending.id == self._id)
        self._name.display(ending.name)
        self._story.display(ending.story)
        winners = [(outcome, outcome_name(campaign, outcome)) for outcome in (*campaign.faction_ids, DRAW)]
        self._winner.offer([(None, msg("Most campaign points win")), *winners])
        self._winner.display(ending.winner)

    def _change(self, **fields: Name | None) -> None:
        """A field may report after its ending has been removed."""

        def edit(campaign: Campaign) -> Campaign:
            ending = campaign.nodes.get(self._id)
            return campaign.with_node(ending.changed(**fields)) if ending else campaign

        self._apply(tr("Change the ending"), edit)


class LinkFields(NamedTuple):
    """What follows one outcome."""

    target: ChoiceField[str | None]
    story: ProseField


class MissionForm(QFrame):
    """One mission's name, sides, links and extra points. Its table has an editor of its own."""

    def __init__(self, campaign: Campaign, mission: Chapter, apply: ApplyEdit, open_table: Callable[[], None]) -> None:
        super().__init__()
        self._id = mission.id
        self._apply = apply
        self._links: dict[str, LinkFields] = {}  # by outcome
        self._extra_points: dict[str, NumberField] = {}  # by faction
        self._name = NameField(tr("Name the mission"), self._rename)
        self._start = button(tr("Start here"), partial(self._edit, tr("Start here"), edits.starting_at))
        self._sides = label(role="muted", wrap=True)
        swap = button(tr("Swap sides"), partial(self._edit, tr("Swap sides"), edits.with_sides_rotated))
        actions = row(button(tr("Open its table"), open_table, "primary"), self._start, swap, spacing=4)
        layout = column(form((tr("Name"), self._name)), actions, self._sides, margin=6, spacing=6)
        for outcome in outcomes(campaign, mission):
            layout.addLayout(self._link_rows(campaign, outcome))
        if game_of(campaign).has_platoons:
            layout.addWidget(label(tr("Extra points, for this mission only"), "heading"))
            layout.addLayout(form(*map(self._extra_points_row, campaign.factions)))
        layout.addStretch(1)
        self.setLayout(layout)

    def _link_rows(self, campaign: Campaign, outcome: str) -> QLayout:
        name = words(outcome_name(campaign, outcome))
        livery = outcome_livery(campaign, outcome)
        title = label(f"{livery.symbol} {name}", "strong", wrap=True)
        title.setStyleSheet(f"color: {legible(livery.colour)}")
        target = ChoiceField[str | None]([], partial(self._set_target, outcome))
        target.setAccessibleName(name)
        target.setFixedWidth(190)
        story = ProseField(tr("What happens next, to read aloud"), partial(self._set_story, outcome))
        story.setFixedHeight(58)
        self._links[outcome] = LinkFields(target, story)
        return column(row(title, target, grow=0), story, spacing=3)

    def _extra_points_row(self, faction: Faction) -> tuple[str, NumberField]:
        field = NumberField(-MOST_POINTS, MOST_POINTS, partial(self._set_extra_points, faction.id))
        self._extra_points[faction.id] = field
        return words(faction.label), field

    def display(self, campaign: Campaign) -> None:
        mission = next(mission for mission in campaign.missions if mission.id == self._id)
        self._name.display(mission.scenario.name)
        self._start.setEnabled(mission.id != campaign.missions[0].id)
        self._sides.setText(_who_takes_which_side(campaign, mission))
        nodes = campaign.nodes
        targets: list[tuple[str | None, Text]] = [(None, msg("Leads nowhere yet"))]
        targets += [(node.id, node.label) for node in nodes.values()]
        for outcome, fields in self._links.items():
            link = mission.link(outcome)
            fields.target.offer(targets)
            fields.target.display(link.to if link.to in nodes else None)
            fields.story.display(link.story)
        for faction, field in self._extra_points.items():
            field.display(mission.extra_points.get(faction, 0))

    def _edit(self, what: str, edit: Callable[[Campaign, Chapter], Campaign]) -> None:
        """A field may report after its mission has been removed."""

        def if_still_there(campaign: Campaign) -> Campaign:
            mission = campaign.nodes.get(self._id)
            return edit(campaign, mission) if isinstance(mission, Chapter) else campaign

        self._apply(what, if_still_there)

    def _rename(self, name: Name) -> None:
        def renamed(campaign: Campaign, mission: Chapter) -> Campaign:
            return campaign.with_node(mission.changed(scenario=mission.scenario.changed(name=name)))

        self._edit(tr("Rename"), renamed)

    def _set_target(self, outcome: str, target: str | None) -> None:
        self._edit(tr("Link an outcome"), lambda campaign, _: edits.with_link(campaign, self._id, outcome, to=target))

    def _set_story(self, outcome: str, story: Name) -> None:
        self._edit(tr("Edit the story"), lambda campaign, _: edits.with_link(campaign, self._id, outcome, story=story))

    def _set_extra_points(self, faction: str, points: float) -> None:
        def with_points(campaign: Campaign, mission: Chapter) -> Campaign:
            return campaign.with_node(mission.changed(extra_points=mission.extra_points | {faction: int(points)}))

        self._edit(tr("Change the limit"), with_points)


def _who_takes_which_side(campaign: Campaign, mission: Chapter) -> str:
    """Only of the sides that are not named after their faction."""
    parts: list[Message] = []
    labels = [side.label for side in mission.scenario.sides]
    for side, seat in zip(labels, seats_of(mission.scenario), strict=True):
        if seat < len(campaign.factions) and campaign.factions[seat].label != side:
            parts.append(msg("{faction} as {side}", faction=campaign.factions[seat].label, side=side))
    return tr("{parts:;}.", parts=parts) if parts else ""
