"""The selected mission or ending: its name, its story, and where each outcome leads."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from hulldown_app.campaigns.design.campaign_forms import ApplyEdit
from hulldown_app.campaigns.design.mission_form import MissionForm
from hulldown_app.campaigns.design.picture_field import PictureField
from hulldown_app.widgets.controls import STRETCH, column, form, frame, label
from hulldown_app.widgets.fields import ChoiceField, NameField, ProseField
from hulldown_app.widgets.language import tr
from hulldown_core.campaign.wording import outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, Chapter, Ending
from hulldown_core.documents.catalog import Catalog
from hulldown_core.text import Name, msg


class NodeForm(QWidget):
    """The form of whatever is selected."""

    def __init__(self, apply: ApplyEdit, open_mission: Callable[[str], None]) -> None:
        super().__init__()
        self.mission = MissionForm(apply, open_mission)
        self.ending = EndingForm(apply)
        hint = label(tr("Click a mission or an ending on the chart."), "muted", wrap=True)
        self._hint = frame(column(hint, STRETCH, margin=6))
        self.setLayout(column(self.mission, self.ending, self._hint, spacing=0))

    def display(self, campaign: Campaign, selection: str | None, catalog: Catalog) -> None:
        node = campaign.nodes.get(selection or "")
        self.mission.setVisible(isinstance(node, Chapter))
        self.ending.setVisible(isinstance(node, Ending))
        self._hint.setVisible(node is None)
        match node:
            case Chapter():
                self.mission.display(campaign, node, catalog)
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
        self.picture = PictureField(tr("Picture…"), lambda _, picture: self._change(picture=picture))
        fields = form((tr("Name"), self._name), (tr("Result"), self._winner))
        self.setLayout(column(fields, self._story, self.picture, margin=6, grow=1))

    def display(self, campaign: Campaign, ending: Ending) -> None:
        self._id = ending.id
        self._name.display(ending.name)
        self._story.display(ending.story)
        self.picture.display(ending.picture)
        winners = [(outcome, outcome_name(campaign, outcome)) for outcome in (*campaign.faction_ids, DRAW)]
        self._winner.offer([(None, msg("Most campaign points win")), *winners])
        self._winner.display(ending.winner)

    def _change(self, **fields: Name | None) -> None:
        """A field may report after its ending has been removed."""

        def edit(campaign: Campaign) -> Campaign:
            ending = campaign.nodes.get(self._id)
            return campaign.with_node(ending.changed(**fields)) if ending else campaign

        self._apply(tr("Change the ending"), edit)
