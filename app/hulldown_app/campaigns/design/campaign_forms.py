"""The campaign as a whole: its name and factions, and what carries over."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from hulldown_app.campaigns.design.picture_field import PictureField
from hulldown_app.editors.forms.restrictions_field import RestrictionsField
from hulldown_app.widgets.controls import STRETCH, button, column, form, label, row, set_style
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField, ProseField, switch
from hulldown_app.widgets.language import bullets, tr
from hulldown_app.widgets.rows import Rows
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign.edits import with_carry_over, with_faction
from hulldown_core.campaign.graph import seats_of
from hulldown_core.campaign.wording import carry_over_terms, outcome_livery
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Faction
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.games import game_of
from hulldown_core.text import Name, Text, msg

# A change is a function, as a field may report it after other changes have been made.
CampaignEdit: TypeAlias = Callable[[Campaign], Campaign]
ApplyEdit: TypeAlias = Callable[[str, CampaignEdit], None]  # with its name for Undo

MOST_POINTS = 10_000


class FactionFields(QWidget):
    """One faction's symbol, name and nation."""

    def __init__(self, apply: ApplyEdit) -> None:
        super().__init__()
        self._apply = apply
        self._id = ""
        self._symbol = label(role="strong")
        self.name = NameField(tr("Name the faction"), lambda name: self._change(name=name))
        self.nation = ChoiceField[str | None]([], lambda nation: self._change(nation=nation))
        self.nation.setAccessibleName(tr("Nation"))
        self.nation.setMinimumWidth(160)
        self.setLayout(row(self._symbol, self.name, self.nation, grow=1))

    def display(self, campaign: Campaign, faction: Faction, catalog: Catalog) -> None:
        self._id = faction.id
        livery = outcome_livery(campaign, faction.id)
        self._symbol.setText(livery.symbol)
        set_style(self._symbol, f"color: {legible(livery.colour)}")
        self.name.display(faction.name)
        nations: list[tuple[str | None, Text]] = [(None, msg("Any nation"))]
        nations += [(nation.id, nation.name) for nation in catalog.nations]
        self.nation.setVisible(game_of(campaign).has_platoons)
        self.nation.offer(nations)
        self.nation.display(faction.nation)

    def _change(self, **fields: Name | None) -> None:
        def edit(campaign: Campaign) -> Campaign:
            return with_faction(campaign, campaign.faction(self._id).changed(**fields))

        self._apply(tr("Change a faction"), edit)


class GeneralForm(QWidget):
    """The campaign's name, factions and briefing."""

    def __init__(self, apply: ApplyEdit) -> None:
        super().__init__()
        self._apply = apply
        self.name = NameField(tr("Name the campaign"), self._rename)
        self.briefing = ProseField(tr("The story so far, read before the first mission"), self._set_briefing)
        self.picture = PictureField(tr("Cover picture…"), self._set_picture)
        self.factions = Rows(lambda _: FactionFields(apply), spacing=4)
        self.restrictions = RestrictionsField(self._restrict)
        self._remove_button = button(tr("Remove the last faction"), self._remove_last_faction)
        layout = column(
            form((tr("Name"), self.name)),
            label(tr("Factions"), "heading"),
            self.factions,
            self._remove_button,
            label(tr("The first faction takes each mission's first side, and so on."), "muted", wrap=True),
            self.briefing,
            self.picture,
            self.restrictions,
            margin=6,
            grow=5,
        )
        self.setLayout(layout)

    def display(self, campaign: Campaign, catalog: Catalog) -> None:
        self.name.display(campaign.name)
        self.briefing.display(campaign.briefing)
        self.picture.display(campaign.picture)
        for fields, faction in self.factions.paired_with(campaign.factions):
            fields.display(campaign, faction, catalog)
        self.restrictions.setVisible(game_of(campaign).has_platoons)
        self.restrictions.display(campaign.restrictions, catalog)
        teams = [max(seats_of(mission.scenario)) + 1 for mission in campaign.missions]
        self._remove_button.setVisible(len(campaign.factions) > max([2, *teams]))

    def _rename(self, name: Name) -> None:
        self._apply(tr("Rename"), lambda campaign: campaign.changed(name=name))

    def _set_briefing(self, text: Name) -> None:
        self._apply(tr("Edit the briefing"), lambda campaign: campaign.changed(briefing=text))

    def _set_picture(self, what: str, picture: str | None) -> None:
        self._apply(what, lambda campaign: campaign.changed(picture=picture))

    def _restrict(self, restrictions: Restrictions | None) -> None:
        self._apply(tr("Change the restrictions"), lambda campaign: campaign.changed(restrictions=restrictions))

    def _remove_last_faction(self) -> None:
        self._apply(tr("Remove"), lambda campaign: campaign.changed(factions=campaign.factions[:-1]))


class CarryOverForm(QWidget):
    """A field for each of the game's rules in `CarryOver`, by the rule's name there."""

    def __init__(self, has_platoons: bool, apply: ApplyEdit) -> None:
        super().__init__()
        self._apply = apply
        self.numbers: dict[str, NumberField] = {}
        self.switches: dict[str, QCheckBox] = {}
        self._terms = label(role="muted", wrap=True)
        scoring = row(
            form(self._number("win", tr("Win"))),
            form(self._number("draw", tr("A draw"))),
            form(self._number("loss", tr("Loss"))),
        )
        carried = self._roster_rules() if has_platoons else self._command_point_rules()
        layout = column(
            label(tr("Campaign points"), "heading"),
            scoring,
            *carried,
            label(tr("As the booklet says it"), "heading"),
            self._terms,
            STRETCH,
            margin=6,
            spacing=6,
        )
        self.setLayout(layout)

    def _roster_rules(self) -> list[QWidget | QLayout]:
        parts: list[QWidget | QLayout] = [
            label(tr("Budget"), "heading"),
            form(
                self._number("budget", tr("At the start")),
                self._number("growth", tr("Added each round")),
                self._number("least_budget", tr("Never below")),
                self._number("catch_up", tr("Extra for whoever trails")),
            ),
            label(tr("Losses"), "heading"),
            self._switch("tanks_stay_lost", tr("Lost tanks stay lost")),
            form(self._number("salvage", tr("Their points that are salvaged"))),
            self._switch("heroes_stay_lost", tr("Lost heroes stay lost")),
            self._switch("damage_persists", tr("Damage persists")),
            form(self._number("repair_price", tr("Price to repair 1 damage"))),
            label(tr("Experience, which buys crew cards"), "heading"),
            form(
                self._number("survival_experience", tr("For surviving a game")),
                self._number("kill_experience", tr("For each kill")),
            ),
        ]
        self.numbers["salvage"].setMaximum(100)
        self.numbers["salvage"].setSuffix(" %")
        self.numbers["repair_price"].setSpecialValueText(tr("no repairs"))
        return parts

    def _command_point_rules(self) -> list[QWidget | QLayout]:
        return [
            self._switch("scores", tr("Add each game's score")),
            label(tr("Command points"), "heading"),
            self._switch("command_points", tr("Keep those left unspent")),
            form(self._number("catch_up", tr("Extra for whoever trails"))),
        ]

    def _number(self, rule: str, caption: str) -> tuple[str, NumberField]:
        """A row for a form."""
        self.numbers[rule] = NumberField(0, MOST_POINTS, lambda number: self._set(rule, int(number)))
        return caption, self.numbers[rule]

    def _switch(self, rule: str, text: str) -> QCheckBox:
        self.switches[rule] = switch(text, partial(self._set, rule))
        return self.switches[rule]

    def _set(self, rule: str, value: int | None) -> None:
        if rule == "repair_price" and value == 0:
            value = None  # which the field shows as no repairs

        def edit(campaign: Campaign) -> Campaign:
            return with_carry_over(campaign, campaign.carry_over.changed(**{rule: value}))

        self._apply(tr("Change the carry-over"), edit)

    def display(self, campaign: Campaign) -> None:
        rules = campaign.carry_over
        applies = {"salvage": rules.tanks_stay_lost, "repair_price": rules.damage_persists}
        for rule, field in self.numbers.items():
            field.display(getattr(rules, rule) or 0)
            field.setEnabled(applies.get(rule, True))
        for rule, box in self.switches.items():
            box.setChecked(getattr(rules, rule))
        self._terms.setText(bullets(carry_over_terms(campaign)))
