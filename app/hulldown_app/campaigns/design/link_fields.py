"""What follows one outcome of a mission: where it leads, its story, and what it gives each faction."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from hulldown_app.campaigns.design.campaign_forms import MOST_POINTS
from hulldown_app.widgets.controls import column, frame, label, row, set_style, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, ProseField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign.edits import LinkChanges
from hulldown_core.campaign.wording import branch_name, outcome_livery
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import ANY_RESULT, Chapter
from hulldown_core.games import game_of
from hulldown_core.text import Name, Text, msg


class SignedField(NumberField):
    """Points to add or to take away."""

    def __init__(self, edited: Callable[[float], object]) -> None:
        super().__init__(-MOST_POINTS, MOST_POINTS, edited)

    def textFromValue(self, value: float) -> str:
        return f"{value:+.0f}" if value else "0"


class LinkFields(QWidget):
    """The fields of one outcome, or of any result."""

    def __init__(self, edited: Callable[[str, str, LinkChanges], None]) -> None:
        """`edited` is given the edit's name for Undo, the outcome, and what changes."""
        super().__init__()
        self._edited = edited
        self._outcome = ""
        self._factions: list[str] = []
        self._given: dict[str, int] = {}
        self._title = label(role="strong", wrap=True)
        self.target = ChoiceField[str | None]([], lambda to: edited(tr("Link an outcome"), self._outcome, {"to": to}))
        self.target.setFixedWidth(190)
        self.story = ProseField(tr("What happens next, to read aloud"), self._set_story)
        self.story.setFixedHeight(46)
        self._caption = label(role="muted")
        self.rewards = Rows(lambda place: SignedField(partial(self._set_reward, place)), spacing=4, layout=row())
        self._reward_layout = row(self._caption, self.rewards, spacing=4)
        self._reward_row = frame(self._reward_layout)
        self.setLayout(column(row(self._title, self.target, grow=0), self.story, self._reward_row, spacing=3))

    def display(self, campaign: Campaign, mission: Chapter, outcome: str) -> None:
        self._outcome = outcome
        name = words(branch_name(campaign, mission, outcome))
        livery = outcome_livery(campaign, outcome)
        self._title.setText(f"{livery.symbol} {name}")
        set_style(self._title, f"color: {legible(livery.colour)}")

        nodes = campaign.nodes
        own = mission.own_link(outcome)
        targets: list[tuple[str | None, Text]] = [(None, _with_no_target(mission, outcome))]
        targets += [(node.id, node.label) for node in nodes.values()]
        self.target.setAccessibleName(name)
        self.target.offer(targets)
        self.target.display(own.to if own.to in nodes else None)
        self.story.display(own.story)
        self.story.setVisible(outcome != ANY_RESULT or bool(own.to or own.story))
        self._display_rewards(campaign, mission, name)

    def _display_rewards(self, campaign: Campaign, mission: Chapter, name: str) -> None:
        link = mission.link(self._outcome)
        self._factions = campaign.faction_ids
        self._given = mission.own_link(self._outcome).extra_points
        to_a_mission = isinstance(campaign.nodes.get(link.to or ""), Chapter)
        self._reward_row.setVisible(to_a_mission or any(link.extra_points.values()))
        caption = tr("Reward, in points") if game_of(campaign).has_platoons else tr("Reward, in command points")
        self._caption.setText(caption)
        crowded = len(campaign.factions) > 2
        self._reward_layout.setDirection(
            QBoxLayout.Direction.TopToBottom if crowded else QBoxLayout.Direction.LeftToRight
        )
        for field, faction in self.rewards.paired_with(campaign.factions):
            field.setPrefix(f"{outcome_livery(campaign, faction.id).symbol} ")
            field.setToolTip(
                tooltip(tr("A reward or a penalty for {side}, in the next mission only.", side=faction.label))
            )
            field.setAccessibleName(f"{name}. {caption}: {words(faction.label)}")
            field.display(link.extra_points.get(faction.id, 0))

    def _set_story(self, story: Name) -> None:
        self._edited(tr("Edit the story"), self._outcome, {"story": story})

    def _set_reward(self, place: int, points: float) -> None:
        given = self._given | {self._factions[place]: int(points)}
        self._edited(tr("Change the reward"), self._outcome, {"extra_points": given})


def _with_no_target(mission: Chapter, outcome: str) -> Text:
    if outcome == ANY_RESULT:
        return msg("Each has its own link")
    return msg("As for any result") if mission.own_link(ANY_RESULT).to else msg("Leads nowhere yet")
