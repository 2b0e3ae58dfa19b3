"""The selected mission or ending: its name, its story, and where each outcome leads."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from hulldown_app.campaigns.design.campaign_forms import MOST_POINTS, ApplyEdit
from hulldown_app.widgets.controls import STRETCH, button, column, form, frame, label, row, set_style
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField, ProseField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import FormRows, Rows
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign import edits
from hulldown_core.campaign.graph import outcomes, seats_of
from hulldown_core.campaign.wording import outcome_livery, outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, Chapter, Ending
from hulldown_core.games import game_of
from hulldown_core.text import Message, Name, Text, msg


class NodeForm(QWidget):
    """The form of whatever is selected."""

    def __init__(self, apply: ApplyEdit, open_mission: Callable[[str], None]) -> None:
        super().__init__()
        self.mission = MissionForm(apply, open_mission)
        self.ending = EndingForm(apply)
        hint = label(tr("Click a mission or an ending on the chart."), "muted", wrap=True)
        self._hint = frame(column(hint, STRETCH, margin=6))
        self.setLayout(column(self.mission, self.ending, self._hint, spacing=0))

    def display(self, campaign: Campaign, selection: str | None) -> None:
        node = campaign.nodes.get(selection or "")
        self.mission.setVisible(isinstance(node, Chapter))
        self.ending.setVisible(isinstance(node, Ending))
        self._hint.setVisible(node is None)
        match node:
            case Chapter():
                self.mission.display(campaign, node)
            case Ending():
                self.ending.display(campaign, node)


class EndingForm(QFrame):
    """One ending's name, winner and story."""

    def __init__(self, apply: ApplyEdit) -> None:
        super().__init__()
        self._id = ""
        self._apply = apply
        self._name = NameField(tr("Name the ending"), lambda name: self._change(name=name))
        self._story = ProseField(tr("How the story ends"), lambda story: self._change(story=story))
        self._winner = ChoiceField[str | None]([], lambda winner: self._change(winner=winner))
        fields = form((tr("Name"), self._name), (tr("Result"), self._winner))
        self.setLayout(column(fields, self._story, margin=6, grow=1))

    def display(self, campaign: Campaign, ending: Ending) -> None:
        self._id = ending.id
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


class LinkFields(QWidget):
    """What follows one outcome."""

    def __init__(self, set_target: Callable[[str, str | None], None], set_story: Callable[[str, Name], None]) -> None:
        """Both are given the outcome, and then the new value."""
        super().__init__()
        self._outcome = ""
        self._title = label(role="strong", wrap=True)
        self.target = ChoiceField[str | None]([], lambda target: set_target(self._outcome, target))
        self.target.setFixedWidth(190)
        self.story = ProseField(tr("What happens next, to read aloud"), lambda story: set_story(self._outcome, story))
        self.story.setFixedHeight(58)
        self.setLayout(column(row(self._title, self.target, grow=0), self.story, spacing=3))

    def display(self, campaign: Campaign, mission: Chapter, outcome: str) -> None:
        self._outcome = outcome
        name = words(outcome_name(campaign, outcome))
        livery = outcome_livery(campaign, outcome)
        self._title.setText(f"{livery.symbol} {name}")
        set_style(self._title, f"color: {legible(livery.colour)}")
        nodes = campaign.nodes
        link = mission.link(outcome)
        targets: list[tuple[str | None, Text]] = [(None, msg("Leads nowhere yet"))]
        targets += [(node.id, node.label) for node in nodes.values()]
        self.target.setAccessibleName(name)
        self.target.offer(targets)
        self.target.display(link.to if link.to in nodes else None)
        self.story.display(link.story)


class MissionForm(QFrame):
    """One mission's name, sides, links and extra points. Its table has an editor of its own."""

    def __init__(self, apply: ApplyEdit, open_mission: Callable[[str], None]) -> None:
        super().__init__()
        self._id = ""
        self._apply = apply
        self.name = NameField(tr("Name the mission"), self._rename)
        open_table = button(tr("Open its table"), lambda: open_mission(self._id), "primary")
        self._start = button(tr("Start here"), partial(self._edit, tr("Start here"), edits.starting_at))
        swap = button(tr("Swap sides"), partial(self._edit, tr("Swap sides"), edits.with_sides_rotated))
        self._sides = label(role="muted", wrap=True)
        self.links = Rows(lambda _: LinkFields(self._set_target, self._set_story), spacing=6)
        self._extra_heading = label(tr("Extra points, for this mission only"), "heading")
        self._extra_points = FormRows(
            lambda place: NumberField(-MOST_POINTS, MOST_POINTS, partial(self._set_extra_points, place))
        )
        layout = column(
            form((tr("Name"), self.name)),
            row(open_table, self._start, swap, spacing=4),
            self._sides,
            self.links,
            self._extra_heading,
            self._extra_points,
            STRETCH,
            margin=6,
            spacing=6,
        )
        self.setLayout(layout)

    def display(self, campaign: Campaign, mission: Chapter) -> None:
        self._id = mission.id
        self.name.display(mission.scenario.name)
        self._start.setEnabled(mission.id != campaign.missions[0].id)
        self._sides.setText(_who_takes_which_side(campaign, mission))
        for fields, outcome in self.links.paired_with(outcomes(campaign, mission)):
            fields.display(campaign, mission, outcome)
        buyers = campaign.factions if game_of(campaign).has_platoons else ()
        self._extra_heading.setVisible(bool(buyers))
        points_fields = self._extra_points.captioned([words(faction.label) for faction in buyers])
        for field, faction in zip(points_fields, buyers, strict=True):
            field.display(mission.extra_points.get(faction.id, 0))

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

    def _set_extra_points(self, place: int, points: float) -> None:
        def with_points(campaign: Campaign, mission: Chapter) -> Campaign:
            faction = campaign.faction_ids[place]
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
