"""The selected mission: its name, what each faction may bring to it, and what follows."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtWidgets import QFrame, QWidget

from hulldown_app.campaigns.design.campaign_forms import MOST_POINTS, ApplyEdit
from hulldown_app.campaigns.design.link_fields import LinkFields, SignedField
from hulldown_app.campaigns.design.picture_field import PictureField
from hulldown_app.editors.forms.notices import Notice, Notices
from hulldown_app.widgets.controls import STRETCH, button, column, form, label, row, set_style, show_text, tooltip
from hulldown_app.widgets.fields import NameField, NumberField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign import edits
from hulldown_core.campaign.edits import LinkChanges
from hulldown_core.campaign.graph import outcomes, seats_of
from hulldown_core.campaign.offers import offers
from hulldown_core.campaign.wording import outcome_livery
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import ANY_RESULT, Chapter, Faction
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of
from hulldown_core.skirmish.missions import fixed_attacker
from hulldown_core.text import Message, Name, msg

MissionEdit: TypeAlias = Callable[[Campaign, Chapter], Campaign]
ApplyMissionEdit: TypeAlias = Callable[[str, MissionEdit], None]  # with its name for Undo


class LimitFields(QWidget):
    """What one faction's players may bring: their budget or a limit of the mission's, and any points on top."""

    def __init__(self, edit: ApplyMissionEdit) -> None:
        super().__init__()
        self._edit = edit
        self._id = ""
        self._name = label(role="strong", wrap=True)
        self._lent = label(tr("The mission's own tanks"), "muted")
        self.limit = NumberField(0, MOST_POINTS, self._set_limit)
        self.limit.setSpecialValueText(tr("Their budget"))
        self.limit.setFixedWidth(140)
        self.extra = SignedField(self._set_extra)
        self.extra.setToolTip(tooltip(tr("Extra points, for this mission only")))
        self.setLayout(row(self._name, self._lent, self.limit, self.extra, spacing=4, grow=0))

    def display(self, campaign: Campaign, mission: Chapter, faction: Faction) -> None:
        self._id = faction.id
        livery = outcome_livery(campaign, faction.id)
        name = words(faction.label)
        self._name.setText(f"{livery.symbol} {name}")
        set_style(self._name, f"color: {legible(livery.colour)}")
        side = campaign.roster_side(mission, faction.id)
        extra = mission.extra_points.get(faction.id, 0)
        self._lent.setVisible(side is None)
        self.limit.setVisible(side is not None)
        self.limit.setAccessibleName(tr("{name}: {rule}", name=msg("Limit"), rule=name))
        self.limit.display(side.platoon.limit if side and side.keeps_limit else 0)
        self.extra.setVisible(bool(side or extra))
        self.extra.setAccessibleName(tr("{name}: {rule}", name=msg("Extra points, for this mission only"), rule=name))
        self.extra.display(extra)

    def _set_limit(self, points: float) -> None:
        self._edit(tr("Change the limit"), partial(edits.with_limit, faction=self._id, limit=int(points) or None))

    def _set_extra(self, points: float) -> None:
        def with_points(campaign: Campaign, mission: Chapter) -> Campaign:
            return campaign.with_node(mission.changed(extra_points=mission.extra_points | {self._id: int(points)}))

        self._edit(tr("Change the limit"), with_points)


class MissionForm(QFrame):
    """One mission's name, sides, limits and links. Its table has an editor of its own."""

    def __init__(self, apply: ApplyEdit, open_mission: Callable[[str], None]) -> None:
        super().__init__()
        self._id = ""
        self._apply = apply
        self.name = NameField(tr("Name the mission"), self._rename)
        open_table = button(tr("Open its table"), lambda: open_mission(self._id), "primary")
        self._start = button(tr("Start here"), partial(self._edit, tr("Start here"), edits.starting_at))
        swap = button(tr("Swap sides"), partial(self._edit, tr("Swap sides"), edits.with_sides_rotated))
        self._sides = label(role="muted", wrap=True)
        self.picture = PictureField(tr("Picture…"), self._set_picture)
        self.notices = Notices(narrow=True)
        self._limits_heading = label(tr("Points: the limit, and any extra"), "heading")
        self.limits = Rows(lambda _: LimitFields(self._edit), spacing=3)
        self.any_result = LinkFields(self._change_link)
        self.links = Rows(lambda _: LinkFields(self._change_link), spacing=8)
        layout = column(
            form((tr("Name"), self.name)),
            row(open_table, self._start, swap, spacing=4),
            self.picture,
            self._sides,
            self.notices,
            self._limits_heading,
            self.limits,
            label(tr("What follows"), "heading"),
            self.any_result,
            self.links,
            STRETCH,
            margin=6,
            spacing=6,
        )
        self.setLayout(layout)

    def display(self, campaign: Campaign, mission: Chapter, catalog: Catalog) -> None:
        self._id = mission.id
        self.name.display(mission.scenario.name)
        self.picture.display(mission.picture)
        self._start.setEnabled(mission.id != campaign.missions[0].id)
        show_text(self._sides, _who_takes_which_side(campaign, mission))
        self.notices.display(
            [
                Notice(offer.cause, offer.words, partial(self._edit, words(offer.words), offer.mend))
                for offer in offers(campaign, mission, catalog)
            ]
        )

        buyers = campaign.factions if game_of(campaign).has_platoons else ()
        self._limits_heading.setVisible(bool(buyers))
        for limit, faction in self.limits.paired_with(buyers):
            limit.display(campaign, mission, faction)
        self.any_result.display(campaign, mission, ANY_RESULT)
        for fields, outcome in self.links.paired_with(outcomes(campaign, mission)):
            fields.display(campaign, mission, outcome)

    def _edit(self, what: str, edit: MissionEdit) -> None:
        """A field may report after its mission has been removed."""

        def if_still_there(campaign: Campaign) -> Campaign:
            mission = campaign.nodes.get(self._id)
            return edit(campaign, mission) if isinstance(mission, Chapter) else campaign

        self._apply(what, if_still_there)

    def _rename(self, name: Name) -> None:
        def renamed(campaign: Campaign, mission: Chapter) -> Campaign:
            return campaign.with_node(mission.changed(scenario=mission.scenario.changed(name=name)))

        self._edit(tr("Rename"), renamed)

    def _set_picture(self, what: str, picture: str | None) -> None:
        self._edit(what, lambda campaign, mission: campaign.with_node(mission.changed(picture=picture)))

    def _change_link(self, what: str, outcome: str, changes: LinkChanges) -> None:
        self._edit(what, lambda campaign, _: edits.with_link(campaign, self._id, outcome, **changes))


def _who_takes_which_side(campaign: Campaign, mission: Chapter) -> str:
    """Each faction's role, and its side if that has another name."""
    scenario = mission.scenario
    attacker = fixed_attacker(mission.skirmish) if mission.skirmish else None
    parts: list[Message] = []
    for index, seat in enumerate(seats_of(scenario)):
        if seat >= len(campaign.factions):
            continue
        faction, side = campaign.factions[seat].label, scenario.sides[index].label
        if faction != side:
            parts.append(msg("{faction} as {side}", faction=faction, side=side))
        if index == attacker:
            parts.append(msg("Attacker: {side}", side=faction))
    return tr("{parts:;}.", parts=parts) if parts else ""
