"""The campaign as a whole: its name and factions, and what carries over."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, form, label, row
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField, ProseField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import liveries
from hulldown_core.campaign.graph import seats_of
from hulldown_core.campaign.wording import carry_over_terms
from hulldown_core.documents import Campaign
from hulldown_core.documents.catalog import Catalog
from hulldown_core.text import Text, msg

Attempt: TypeAlias = Callable[[str, Callable[[Campaign], Campaign]], None]


class GeneralForm(QWidget):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__()
        self._attempt = attempt
        self.name = NameField(
            tr("Name the campaign"), lambda name: attempt(tr("Rename"), lambda c: c.changed(name=name))
        )
        self.briefing = ProseField(
            tr("The story so far, read before the first mission"),
            lambda text: attempt(tr("Edit the briefing"), lambda c: c.changed(briefing=text)),
        )
        self._factions = Placeholder()
        self._ids: list[str] = []
        self._fields: list[tuple[NameField, ChoiceField[str | None]]] = []
        self._fewer = button(
            tr("Remove the last faction"), lambda: attempt(tr("Remove"), lambda c: c.changed(factions=c.factions[:-1]))
        )
        note = label(tr("The first faction takes each mission's first side, and so on."), "muted", wrap=True)
        parts = (form((tr("Name"), self.name)), label(tr("Factions"), "heading"), self._factions, self._fewer, note)
        self.setLayout(column(*parts, self.briefing, margin=6, grow=5))

    def display(self, campaign: Campaign, catalog: Catalog) -> None:
        self.name.display(campaign.name)
        self.briefing.display(campaign.briefing)
        if self._ids != campaign.faction_ids:
            self._ids, self._fields = campaign.faction_ids, []
            self._factions.hold(column(*(self._faction_row(campaign, i) for i in range(len(self._ids))), spacing=4))
        nations: list[tuple[str | None, Text]] = [(None, msg("Any nation")), *((n.id, n.name) for n in catalog.nations)]
        for faction, (name, nation) in zip(campaign.factions, self._fields, strict=True):
            name.display(faction.name)
            nation.offer(nations)
            nation.display(faction.nation)
        needed = max([1, *(max(seats_of(mission.scenario)) for mission in campaign.missions)]) + 1
        self._fewer.setVisible(len(campaign.factions) > needed)

    def _faction_row(self, campaign: Campaign, index: int) -> QLayout:
        def change(**fields: object) -> None:
            self._attempt(
                tr("Change a faction"),
                lambda c: c.changed(
                    factions=[f.changed(**fields) if i == index else f for i, f in enumerate(c.factions)]
                ),
            )

        colour, symbol = liveries(campaign.faction_ids)[index]
        sign = label(symbol, "strong")
        sign.setStyleSheet(f"color: {legible(colour)}")
        name = NameField(tr("Name the faction"), lambda name: change(name=name))
        nation = ChoiceField[str | None]([], lambda nation: change(nation=nation))
        nation.setAccessibleName(tr("Nation"))
        nation.setMinimumWidth(160)
        if campaign.game == "flick":
            nation.hide()
        self._fields.append((name, nation))
        return row(sign, name, nation, grow=1)


class CarryOverForm(QWidget):
    def __init__(self, game: str, attempt: Attempt) -> None:
        super().__init__()
        self._attempt = attempt
        self.numbers: dict[str, NumberField] = {}
        self.switches: dict[str, QCheckBox] = {}
        self._terms = label(role="muted", wrap=True)
        scoring = row(
            *(
                self._numbers((name, text))
                for name, text in (("win", tr("Win")), ("draw", tr("A draw")), ("loss", tr("Loss")))
            )
        )
        parts: list[QWidget | QLayout] = [label(tr("Campaign points"), "heading"), scoring]
        if game == "flick":
            parts += [
                self._switch("scores", tr("Add each game's score")),
                label(tr("Command points"), "heading"),
                self._switch("command_points", tr("Keep those left unspent")),
                self._numbers(("catch_up", tr("Extra for whoever trails"))),
            ]
        else:
            parts += [
                label(tr("Budget"), "heading"),
                self._numbers(
                    ("budget", tr("At the start")),
                    ("growth", tr("Added each round")),
                    ("least_budget", tr("Never below")),
                    ("catch_up", tr("Extra for whoever trails")),
                ),
                label(tr("Losses"), "heading"),
                self._switch("tanks_stay_lost", tr("Lost tanks stay lost")),
                self._numbers(("salvage", tr("Their points that are salvaged"))),
                self._switch("heroes_stay_lost", tr("Lost heroes stay lost")),
                self._switch("damage_persists", tr("Damage persists")),
                self._numbers(("repair_price", tr("Price to repair 1 damage"))),
                label(tr("Experience, which buys crew cards"), "heading"),
                self._numbers(
                    ("survival_experience", tr("For surviving a game")), ("kill_experience", tr("For each kill"))
                ),
            ]
            self.numbers["salvage"].setMaximum(100)
            self.numbers["salvage"].setSuffix(" %")
            self.numbers["repair_price"].setSpecialValueText(tr("no repairs"))
        self.setLayout(
            column(*parts, label(tr("As the booklet says it"), "heading"), self._terms, STRETCH, margin=6, spacing=6)
        )

    def _set(self, name: str, value: object) -> None:
        value = value or None if name == "repair_price" else value
        self._attempt(
            tr("Change the carry-over"), lambda c: c.changed(carry_over=c.carry_over.changed(**{name: value}))
        )

    def _numbers(self, *rows: tuple[str, str]) -> QLayout:
        for name, _ in rows:
            self.numbers[name] = NumberField(0, 10_000, partial(lambda name, n: self._set(name, int(n)), name))
        return form(*((text, self.numbers[name]) for name, text in rows))

    def _switch(self, name: str, text: str) -> QCheckBox:
        self.switches[name] = switch(text, partial(self._set, name))
        return self.switches[name]

    def display(self, campaign: Campaign) -> None:
        rules = campaign.carry_over
        applies = {"salvage": rules.tanks_stay_lost, "repair_price": rules.damage_persists}
        for name, field in self.numbers.items():
            field.display(getattr(rules, name) or 0)
            field.setEnabled(applies.get(name, True))
        for name, box in self.switches.items():
            box.setChecked(getattr(rules, name))
        self._terms.setText("\n".join(f"• {words(line)}" for line in carry_over_terms(campaign)))
