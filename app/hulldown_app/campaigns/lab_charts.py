"""The charts of a campaign's runs: who wins them, how each mission goes, and where they lead."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.lab.charts import Bar, Bars, rate_bar
from hulldown_app.lab.page import card, two_columns
from hulldown_app.lab.verdict_panel import verdict_colour
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, button, column, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import GOLD
from hulldown_core.campaign.graph import exits, outcomes
from hulldown_core.campaign.terms import reward_badge
from hulldown_core.campaign.wording import outcome_livery, outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter
from hulldown_core.lab.campaign_findings import CampaignFindings, MissionResult
from hulldown_core.lab.campaigns import CampaignTally
from hulldown_core.lab.findings import TeamResult
from hulldown_core.lab.verdict import FAIR, even_share
from hulldown_core.simulation.rates import Interval, Rate
from hulldown_core.text import Message, msg


def campaign_charts(findings: CampaignFindings, test_mission: Callable[[str], object]) -> QLayout:
    campaign, tally = findings.campaign, findings.tally
    wins = _shares_chart(campaign, findings.teams(), msg("Undecided, of all"), findings.undecided)
    notes = [msg("A whisker spans the luck of the dice, and other sensible tactics."), *findings.first_win_words()]
    endings = [rate_bar(ending.label, tally.reached(ending.id), GOLD) for ending in campaign.endings]
    missions = [rate_bar(mission.label, tally.reached(mission.id), theme.ACCENT) for mission in campaign.missions]
    cards = [
        card(tr("Share of the wins (%)"), wins, _note(notes), STRETCH),
        card(tr("Endings reached (%)"), _chart(endings), STRETCH),
        *(_mission_card(findings, result, test_mission) for result in findings.missions()),
        card(tr("Missions reached (%)"), _chart(missions), STRETCH),
    ]
    key = label(tr("{parts:;}.", parts=_symbol_key(campaign, tally)), "muted", wrap=True)
    return column(two_columns(cards), key)


def _note(sentences: Sequence[Message]) -> QWidget:
    return label(tr("{sentences: }", sentences=list(sentences)), "muted", wrap=True)


def _chart(bars: list[Bar], band: Interval | None = None) -> Bars:
    chart = Bars()
    chart.display(bars, band=band)
    return chart


def _shares_chart(campaign: Campaign, teams: list[TeamResult], undecided_name: Message, undecided: Rate) -> Bars:
    """The very figures of the verdict."""
    bars = []
    for result in teams:
        colour, symbol = outcome_livery(campaign, campaign.faction_ids[result.team])
        name = msg("{symbol} {name}", symbol=symbol, name=result.name)
        bars.append(rate_bar(name, result.rate, colour)._replace(interval=result.range))
    if len(teams) == 1:
        return _chart(bars)
    if undecided.part:
        bars.append(rate_bar(undecided_name, undecided, theme.MUTED))
    even = even_share(len(teams))
    return _chart(bars, Interval(even - FAIR, even + FAIR))


def _mission_card(findings: CampaignFindings, result: MissionResult, test_mission: Callable[[str], object]) -> QWidget:
    campaign, mission = findings.campaign, result.mission
    parts: list[QWidget | QLayout | None] = []
    if findings.is_final:
        verdict = label(words(result.judgement.words), "strong", wrap=True)
        verdict.setStyleSheet(f"color: {verdict_colour(result.judgement, ())}")
        parts.append(verdict)
    parts.append(_shares_chart(campaign, result.teams, msg("Drawn, of all games"), result.undecided))
    tactics = [team.words for team in result.teams if team.tactic and team.rate.games and findings.is_final]
    parts += [_note([line]) for line in [*tactics, *result.forces_words]]
    branches = _branches(campaign, mission, findings.tally)
    parts += [label(words(line), "muted", wrap=True) for line in branches]
    test = button(tr("Test this mission ›"), partial(test_mission, mission.id), "quiet")
    return card(words(mission.label), *parts, STRETCH, row(STRETCH, test))


def _branches(campaign: Campaign, mission: Chapter, tally: CampaignTally) -> list[Message]:
    """Where each outcome that came up leads, with its share of all games."""
    targets = exits(campaign)[mission.id]
    lines = []
    for outcome in outcomes(campaign, mission):
        if (rate := tally.branch(mission.id, outcome)).part:
            target = targets.get(outcome)
            symbol = outcome_livery(campaign, outcome).symbol
            name = msg("{symbol} → {name}", symbol=symbol, name=target.label if target else "?")
            if badge := reward_badge(campaign, mission.link(outcome)):
                name = msg("{name} ({kind})", name=name, kind=msg("{parts: }", parts=badge))
            lines.append(msg("{branch}, in {n:.0f}% of games", branch=name, n=100 * rate.share))
    return lines


def _symbol_key(campaign: Campaign, tally: CampaignTally) -> list[Message]:
    """What the symbol of each outcome that came up stands for."""
    key = {}
    for _, outcome in sorted(tally.branches):
        _, symbol = outcome_livery(campaign, outcome)
        key[outcome] = msg("{symbol} {name}", symbol=symbol, name=outcome_name(campaign, outcome))
    return list(key.values())
