"""From a platoon, a mission or a campaign to its page."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files
from math import inf
from typing import Final, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.history import history
from hulldown_core.campaign.wording import whereabouts
from hulldown_core.chat.forms import forms
from hulldown_core.checks import check
from hulldown_core.documents import Campaign, PlatoonFile, Scenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.games import game_of
from hulldown_core.text import Message, Text, msg
from hulldown_printables.built_tanks import fault_in, platoon_tanks
from hulldown_printables.options import Options
from hulldown_printables.pen import PEN_LOCK
from hulldown_printables.phone.forces import CardDetail, CardPainter, ForceView
from hulldown_printables.phone.labels import LABELS
from hulldown_printables.phone.mission import MissionView, ReferenceView, mission_view, platoon_summary, reference_view
from hulldown_printables.phone.run import RunView, run_view
from hulldown_printables.phone.svg_pen import NoRoomError, SvgPen
from hulldown_printables.quick_reference import QUICK_REFERENCES, skirmish_rules

MOST_BYTES: Final = 2_000_000  # photos aside
SCRIPTS: Final = ("memory.js", "marks.js", "form.js", "refit.js", "result.js", "tabs.js")
LEFT_OUT: Final = {
    CardDetail.TANKS: msg("To keep the page small, crew and upgrade cards are only on their tanks' cards."),
    CardDetail.NONE: msg("To keep the page small, the tanks are listed without their cards."),
}


class PageContents(NamedTuple):
    """What the templates are given. A page has a tab for each part that is there."""

    title: Text
    subtitle: Text
    reference: ReferenceView | None = None
    fault: Message | None = None
    platoon: ForceView | None = None
    mission: MissionView | None = None
    run: RunView | None = None
    forms: object = None


class PhonePage(NamedTuple):
    """The file, and what to tell whoever made it."""

    html: bytes
    remarks: list[Message]
    outline: list[Text]


def phone_page(
    design: PlatoonFile | Scenario | Campaign, base: Catalog, options: Options, tick: Callable[[], object] = tuple
) -> PhonePage:
    """With as many of its cards as the size allows. `tick` is called often, and may raise to cancel."""
    for detail in (CardDetail.ALL, CardDetail.TANKS):
        with suppress(NoRoomError):
            return _page(design, base, SvgPen(options, tick, MOST_BYTES), detail)
    return _page(design, base, SvgPen(options, tick, inf), CardDetail.NONE)


def _page(design: PlatoonFile | Scenario | Campaign, base: Catalog, pen: SvgPen, detail: CardDetail) -> PhonePage:
    with PEN_LOCK:
        contents = _contents(design, base, pen, detail)
        html = _render(pen, contents, game_of(design).credit, LEFT_OUT.get(detail))
    pen.require_room(len(html))
    return PhonePage(html, [*pen.warnings, *filter(None, [LEFT_OUT.get(detail)])], list(_outline(contents)))


def _outline(contents: PageContents) -> Iterator[Text]:
    mission, run = contents.mission, contents.run
    if run and run.rosters:
        yield msg("Tonight's tables, the standings, and any change of rules")
        yield msg("What each player has, and the cards of their tanks")
    if contents.forms:
        yield msg("Forms that give a player a message to send. Paste those under Play › Players' messages")
    if run:
        yield msg("The story so far, and nothing of what lies ahead")
    if mission:
        yield msg(
            "{name}: the briefing, how to win, the map and the set-up", name=mission.scenario.name or msg("Mission")
        )
    if contents.platoon or (mission and mission.forces and not run):
        yield msg("The cards as printed, with hull boxes and spent cards to tap")
    if contents.reference:
        yield msg("Quick reference")


def _contents(
    design: PlatoonFile | Scenario | Campaign, base: Catalog, pen: SvgPen, detail: CardDetail
) -> PageContents:
    if isinstance(design, Campaign):
        return _of_campaign(design, base, pen, detail)
    painter = CardPainter(pen, detail, design.name)
    catalog = catalog_for(design, base)
    issues = check(design, base)
    fault = fault_in(issues)
    if isinstance(design, PlatoonFile):
        nation = catalog.nation(design.nation)
        tanks = [painter.tank(built) for built in platoon_tanks(design, catalog, fault, "")]
        force = ForceView(nation.name, nation.colour, platoon_summary(design, catalog), (), tanks)
        reference = reference_view(pen, skirmish_rules(HouseRules(), catalog))
        return PageContents(design.name or msg("Platoon"), design.player or "", reference, fault, platoon=force)
    mission = mission_view(painter, design, base, issues)
    reference = reference_view(pen, QUICK_REFERENCES[design.game](design, catalog))
    subtitle = msg("{a} · {b}", a=game_of(design).name, b=mission.kind)
    return PageContents(design.name or msg("Mission"), subtitle, reference, fault, mission=mission)


def _of_campaign(campaign: Campaign, base: Catalog, pen: SvgPen, detail: CardDetail) -> PageContents:
    past = history(campaign, base)
    run = past.now
    painter = CardPainter(pen, detail, (campaign.name, run.round))
    contents = PageContents(campaign.name or msg("Campaign"), whereabouts(run), run=run_view(painter, past))
    if run.mission is None:
        return contents
    scenario = scenario_of(campaign, run.mission)
    played = run.players_by_faction() if run.rosters else campaign.faction_ids
    rosters = [side for side, name in enumerate(campaign.faction_ids) if name in played and run.roster_side(name)]
    issues = [issue for issue in check(scenario, base) if issue.side not in rosters]  # their samples are not played
    mission = mission_view(painter, scenario, base, issues, rosters)
    # The map's own key has its terrain. The catalog's would give away that of later missions.
    rules = QUICK_REFERENCES[scenario.game](scenario, run.catalog.changed(terrain=()))
    data = forms(run, base, pen.options.language) if run.rosters else None
    return contents._replace(mission=mission, reference=reference_view(pen, rules), forms=data)


@cache
def _own_file(*path: str) -> bytes:
    return files("hulldown_printables").joinpath(*path).read_bytes()


def _source(name: str) -> str:
    return _own_file("phone", "web", name).decode().replace("\r\n", "\n")


def _render(pen: SvgPen, contents: PageContents, credit: Message, left_out: Message | None) -> bytes:
    def worded(value: object) -> object:
        is_text = isinstance(value, Message | dict | str) and not isinstance(value, Markup)
        return pen.words(value) if is_text else value  # type: ignore[arg-type]

    templates = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        finalize=worded,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    say = templates.globals["say"] = {key: pen.words(label) for key, label in LABELS.items()}
    script = '"use strict";\n' + "\n".join(map(_source, SCRIPTS))
    page = templates.get_template("page.html").render(
        contents._asdict(),
        language=pen.options.language,
        credit=credit,
        left_out=left_out,
        definitions=pen.definitions,
        fonts={weight: _font(name) for weight, name in ((400, "Regular"), (700, "Bold"))},
        style=Markup(_source("style.css")),
        data={"say": say, "forms": contents.forms, "page": pen.words(contents.title) + pen.words(contents.subtitle)},
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode(errors="replace")


def _font(face: str) -> Markup:
    """The printed font, cut down to U+0020-017F, U+2010-2027 and U+2212. A phone has its own for the rest."""
    return Markup(b64encode(_own_file("fonts", f"RobotoCondensed-{face}.woff")).decode())
