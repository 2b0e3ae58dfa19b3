"""Rosters in each layout of BattleScribe and New Recruit, written here after their public samples from other games."""

import json
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hulldown_scenarios
from hulldown_core.formats.importer import InputFile, import_document, is_to_import
from hulldown_core.text import UserError, render
from tests.core.formats.test_battlescribe import zipped

CATALOG = hulldown_scenarios.catalog()
ENTRIES = {render(entry.name, "en"): entry for entry in (*CATALOG.tanks, *CATALOG.cards)}
FOOTER = "Created with BattleScribe (https://battlescribe.net)"
GAME = "GF9: Tanks"
CATS = [("Panther", ["Michael Wittmann", "Tool Kit"]), ("Panzer IV", []), ("Panzer IV", ["Schürzen"])]


def cost(*names):
    return sum(ENTRIES[name].points for name in names)


def total(tanks):
    return sum(cost(tank, *cards) for tank, cards in tanks)


def shown(card):
    """The data marks heroes with a bullet."""
    return f"• {card}" if ENTRIES[card].hero else card


def priced(cards, form="{} [{}pts]"):
    return ", ".join(form.format(shown(card), cost(card)) for card in cards)


def framed(name, tanks, tank_lines, bold="{}", footer=FOOTER, game=GAME):
    lines = [bold.format(f"+++ {name} ({game}) [{total(tanks)}pts] +++")]
    lines += [bold.format(f"++ Standard (German Platoon) [{total(tanks)}pts] ++")]
    for tank, cards in tanks:
        points = cost(tank, *cards)
        lines += [bold.format(f"+ {tank} [{points}pts] +"), tank_lines(f"{tank} [{points}pts]", cards)]
    return "\n\n".join([*lines, bold.format(f"++ Total: [{total(tanks)}pts] ++"), footer])


def plain(name, tanks, game=GAME):
    return framed(name, tanks, lambda tank, cards: f"{tank}: {priced(cards)}" if cards else tank, game=game)


def full(name, tanks):
    described = "Categories: Panther, Tank\nRules: Blitzkrieg\n. 1.1 Tank: Puma\n. Puma: Initiative:6|Attack:5|Hull:6"
    footer = f"++ Selection Rules ++\nBlitzkrieg: May move, as a Panther does.\n{FOOTER}"
    return framed(name, tanks, lambda tank, cards: f"{tank}\nSelections: {priced(cards)}\n{described}", footer=footer)


def markdown(name, tanks):
    footer = "Created with [BattleScribe](https://battlescribe.net)"
    return framed(name, tanks, lambda tank, cards: f"**{tank}:** {priced(cards)}", "**{}**", footer)


def bbcode(name, tanks):
    def tank_lines(tank, cards):
        return "\n".join([f"[b]{tank}[/b]", *(f". {priced([card])}" for card in cards)])

    footer = "Created with [url=https://battlescribe.net]BattleScribe[/url]"
    return framed(name, tanks, tank_lines, "[size=120][b]{}[/b][/size]", footer)


def version_1(name, tanks):
    lines = [f"+++ {name} ({total(tanks)}pts) +++", f"++ German Platoon (Standard) ({total(tanks)}pts) ++"]
    for tank, cards in tanks:
        bought = f" [{priced(cards, '{} ({}pts)')}]" if cards else ""
        lines += [f"+ {tank} +", f"{tank} ({cost(tank, *cards)}pts){bought}"]
    return "\n".join(lines)


def new_recruit(name, tanks):
    lines = [f"German Platoon - {name} - [{total(tanks)} pts]", "", f"# ++ Standard ++ [{total(tanks)} pts]"]
    for tank, cards in tanks:
        heading = f"{tank} [{cost(tank, *cards)} pts]"
        lines += [f"## {heading}", f"{heading}:", *(f"• 1x {priced([card], '{} [{} pts]')}" for card in cards)]
    return "\n".join(lines)


def tournament(name, tanks):
    lines = ["+" * 40, f"+ LIST NAME: {name}", "+ FACTION KEYWORD: German Platoon"]
    lines += [f"+ TOTAL ARMY POINTS: {total(tanks)}pts", "+", f"+ NUMBER OF UNITS: {len(tanks)}", "+" * 40]
    lines += [f"1x {tank} ({cost(tank, *cards)} pts): {priced(cards, '{}')}" for tank, cards in tanks]
    return "\n".join([*lines, "Created with newrecruit.eu v35.82"])


def unframed(name, tanks):
    lines = [f"{name} ({total(tanks)} points)", "German Platoon"]
    for tank, cards in tanks:
        lines += [tank.upper(), f"{tank} ({cost(tank, *cards)} points)", *(f"  • 1x {card}" for card in cards)]
    return "\n".join([*lines, "Exported with New Recruit v36.38, Data Version: v5"])


def copied_page(name, tanks):
    """As a browser shows it."""
    lines = [f"{name} ({GAME}) [{total(tanks)}pts]", f"Standard (German Platoon) [{total(tanks)}pts]"]
    for tank, cards in tanks:
        lines += [f"{tank} [{cost(tank, *cards)}pts]"] * 2 + [f"Selections: {priced(cards)}"]
        lines += ["1.1 Tank\tInitiative\tAttack\tDefence\tHull\tRef", "Puma\t6\t4\t0\t3\t"]
    return "\n".join([*lines, "Created with BattleScribe"])


def quoted_reply(name, tanks):
    return "\n".join(f"> {line}" for line in plain(name, tanks).splitlines())


def run_together(name, tanks):
    return " ".join(plain(name, tanks).split())


def fragment(name, tanks):
    return "".join(f"<b>{escape(line)}</b><br>" for line in plain(name, tanks).splitlines())


def page(name, tanks, game=GAME):
    selections = "".join(
        f"""<li class="category"><h3>{tank} [{cost(tank, *cards)}pts]</h3><ul><li class="rootselection">
        <h4>{tank} [{cost(tank, *cards)}pts]</h4>
        <p><span class="bold">Selections:</span>\n{escape(priced(cards[:1]))}</p>
        <p class="profile-names"><span class="bold">Tank:</span> <span class="italic">{tank}</span></p>
        <ul>{"".join(f"<li><h4>{escape(priced([card]))}</h4></li>" for card in cards[1:])}</ul><br>
        <table><tr><th>Tank</th><th>Hull</th></tr><tr><td class="profile-name">Puma</td><td>6</td></tr></table>
        </li></ul></li>"""
        for tank, cards in tanks
    )
    return f"""<html><head><style>h4 {{ margin: 0 }}</style></head><body class="battlescribe"><div class="battlescribe">
        <h1>{escape(name)} ({game}) [{total(tanks)}pts]</h1>
        <ul><li class="force"><h2>Standard (German Platoon) [{total(tanks)}pts]</h2><ul>{selections}</ul></li></ul>
        <div class="summary"><h2>Selection Rules</h2><p><span class="bold">Fast:</span> As a Puma.</p></div>
        <p>Created with <a href="https://battlescribe.net">BattleScribe</a></p></div></body></html>"""


def selection(name, inside="", more='number="1" type="upgrade"'):
    return f'<selection name="{escape(name)}" {more}><selections>{inside}</selections></selection>'


def selections(tanks):
    return "".join(
        selection(tank, "".join(selection(shown(card)) for card in cards), 'type="model"') for tank, cards in tanks
    )


def ros(name, tanks, game=GAME, inside=None):
    return f"""<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
        <roster name="{escape(name)}" battleScribeVersion="2.03" gameSystemName="{game}"
          xmlns="http://www.battlescribe.net/schema/rosterSchema">
        <costs><cost name="pts" value="{total(tanks)}.0"/></costs>
        <costLimits><costLimit name="pts" value="120.0"/></costLimits>
        <forces><force name="Standard" catalogueName="German Platoon">
        <selections>{inside or selections(tanks)}</selections></force></forces></roster>"""


def ros_1(name, tanks):
    return f"""<roster name="{escape(name)}" gameSystemName="{GAME}" points="{total(tanks)}.0" pointsLimit="120.0">
        <forces><force catalogueName="German Platoon"><categories><category name="Panther">
        <selections>{selections(tanks)}</selections></category></categories></force></forces></roster>"""


def as_json(name, tanks, game=GAME):
    listed = [
        {"name": tank, "type": "model", "number": 1, "selections": [{"name": shown(card)} for card in cards]}
        for tank, cards in tanks
    ]
    force = {"catalogueName": "German Platoon", "selections": listed}
    costs = {"costs": [{"name": "pts", "value": total(tanks)}], "costLimits": [{"name": "pts", "value": 120}]}
    return json.dumps({"roster": {"name": name, "gameSystemName": game, "forces": [force], **costs}})


def rosz(name, tanks, game=GAME):
    return zipped(**{"Cats.ros": ros(name, tanks, game)})


TEXTS = (plain, full, markdown, bbcode, version_1, new_recruit, tournament, unframed, page)
TEXTS += (copied_page, quoted_reply, run_together, fragment)
SAVED = (ros, ros_1, rosz, as_json)
LAYOUTS = {layout.__name__: layout for layout in (*TEXTS, *SAVED)}


def read(data, catalog=CATALOG):
    return import_document([InputFile("", data if isinstance(data, bytes) else data.encode())], catalog)


def said(found):
    return [render(note.message, "en") for note in found.notes if "No limit" not in render(note.cause, "en")]


def listed(found):
    return [(entry.type, list(entry.cards)) for entry in found.document.tanks]


def ids(tanks):
    return [(ENTRIES[tank].id, [ENTRIES[card].id for card in cards]) for tank, cards in tanks]


@pytest.mark.parametrize("layout", LAYOUTS.values())
def test_each_layout_gives_its_platoon_and_nothing_else(layout):
    found = read(layout("Tuesday Cats", CATS))
    assert listed(found) == [("panther", ["wittmann", "tool-kit"]), ("panzer-iv", []), ("panzer-iv", ["schurzen"])]
    platoon = found.document
    assert (platoon.name, platoon.nation, platoon.limit) == ("Tuesday Cats", "germany", 120 if layout in SAVED else 100)
    assert not said(found)


tank_names = st.sampled_from([render(tank.name, "en") for tank in CATALOG.tanks if tank.nation == "germany"])
card_names = st.sampled_from([render(card.name, "en") for card in CATALOG.cards])
tank_lists = st.lists(st.tuples(tank_names, st.lists(card_names, max_size=4)), min_size=1, max_size=4)
roster_names = st.sampled_from(["Panther", "Cats (2)", "A - B", "Q&A <1>", "Cañón, 1944", "Total War", "2x Tiger"])


@pytest.mark.slow
@settings(max_examples=150, derandomize=True)
@given(st.sampled_from(list(LAYOUTS.values())), roster_names, tank_lists)
def test_any_roster_reads_back_in_any_layout(layout, name, tanks):
    found = read(layout(name, tanks))
    assert (found.document.name, listed(found), said(found)) == (name, ids(tanks), [])


@pytest.mark.slow
@settings(max_examples=200, derandomize=True)
@given(
    st.sampled_from([*TEXTS, ros, as_json]), st.integers(0, 2000), st.integers(0, 40), st.text('+#[]()<>{}":-\n1x/!')
)
def test_a_damaged_roster_gives_a_platoon_or_a_cause(layout, at, cut, noise):
    text = layout("Cats", CATS)
    at %= len(text)
    try:
        found = read(text[:at] + noise + text[at + cut :])
    except UserError as error:
        assert render(error.message, "es")
    else:
        assert found.document.format == "hulldown-platoon" and all(render(note.message, "es") for note in found.notes)


@pytest.mark.parametrize("layout", [plain, page, ros, rosz, as_json])
def test_another_games_roster_is_refused_by_name_even_if_its_tanks_have_the_same_names(layout):
    with pytest.raises(UserError, match="another game, “Flames of War”"):
        read(layout("Cats", CATS, "Flames of War"))


def test_an_export_that_names_no_game_is_refused_by_its_faction():
    with pytest.raises(UserError, match=r"“Orks”.*another game"):
        read(f"++ Army Roster (Orks) [2,000pts] ++\n+ Character +\nWarboss [65pts]: Choppa\n{FOOTER}")


def test_a_nation_and_a_tank_in_common_do_not_make_it_this_games():
    with pytest.raises(UserError, match=r"“Armies of Germany”.*another game"):
        read(f"++ Platoon (Armies of Germany) [500pts] ++\nOfficer\nHeer Squad\nPanther\n{FOOTER}")


@pytest.mark.parametrize(
    "text",
    [
        "++ Standard (German Platoon) ++\n+ Puma [19pts] +\nPuma [19pts]: Scout [3pts]",
        "German Platoon - Cats - [19 pts]\n## Puma [19 pts]\nPuma [19 pts]: Scout [3 pts]",
        "Tanks - German Platoon - Cats - [19 pts]\n# Main [19 pts]\n## Puma [19 pts]\nPuma [19 pts]: Scout [3 pts]",
        "Cats (19 points)\nGerman Platoon\nPUMA\nPuma (19 points)\n• 1x Scout",
        "Cats (19 Points)\nGerman Platoon\nStandard (50 Points)\n1x Puma (19 pts): Scout\nCreated with newrecruit.eu",
        "+ FACTION KEYWORD: German Platoon\n+ ENHANCEMENT: A\n& Scout (on Char1: Puma)\nChar1: 1x Puma\n1 with Scout",
        "+++ Cats (19pts) +++\nGerman Platoon (Standard) Selections:\n+ Puma + (19pts)\n* Puma (19pts)\n  Scout (3pts)",
        "++ Standard (German Platoon) ++\nPuma: Driver, Radio Op\n. Commander\n. Crewman: Scout",
        ros("Cats", [], inside=selection("Puma", selection("Gunner") + selection("Crewman", selection("Scout")))),
    ],
    ids=range(9),
)
def test_part_of_an_export_and_the_seats_that_hold_cards(text):
    found = read(text)
    assert (listed(found), said(found)) == ([("puma", ["scout"])], [])


@pytest.mark.parametrize("text", ["+ Puma [16pts] +\nPuma [16pts]", "Puma [16pts]\n++ Total: [16pts] ++"])
def test_a_scrap_of_an_export(text):
    assert listed(read(text)) == [("puma", [])]


def test_talk_after_the_total_is_no_part_of_the_roster():
    found = read(plain("Cats", CATS).replace(FOOTER, "Or a Puma and Scout"))
    assert listed(found) == ids(CATS) and "“Or a Puma and Scout” is not among" in said(found)[0]


def test_a_sister_games_roster_needs_its_catalog():
    text = ros("Cats", [], "World of Tanks", selection("Keiler"))
    with pytest.raises(UserError, match="“World of Tanks”; import its catalogues"):
        read(text)
    keiler = CATALOG.tank("panther").changed(id="keiler", name="Keiler", aliases=())
    found = read(text, CATALOG.changed(tanks=(*CATALOG.tanks, keiler)))
    assert listed(found) == [("keiler", [])] and "World of Tanks" in said(found)[0]


def test_a_saved_roster_keeps_numbers_custom_names_and_notes():
    named = (
        '<selection name="Panther" customName="Old &quot;1&quot;"><customNotes>Leads.\nWell</customNotes></selection>'
    )
    pair = selection("Puma", selection("Scout", more='number="2"'), 'type="model" number="2"')
    tanks = read(ros("Cats", [], inside=named + selection("Recon troop", pair, 'type="unit"'))).document.tanks
    assert [(tank.type, tank.cards) for tank in tanks] == [("panther", ()), *[("puma", ("scout",))] * 2]
    assert (tanks[0].name, tanks[0].notes) == ('Old "1"', "Leads.\nWell")


def test_what_is_doubtful_in_an_export_is_said():
    text = (
        plain("Cats", CATS).replace("Tool Kit", "Agressive Loader").replace("Panzer IV [17pts]\n", "Hetzer [17pts]\n")
    )
    found = read(f"Thoughts?\n{text}")
    assert listed(found)[:2] == [("panther", ["wittmann", "aggressive-loader"]), ("Hetzer", [])]
    for words in ("“Agressive Loader” is read as", "“Hetzer” is not in", "“Thoughts?” is not among", "says 79 points"):
        assert any(words in note for note in said(found))


def test_new_recruits_title_gives_the_limit():
    assert read(new_recruit("Cats", CATS).replace("- [79 pts]", "- [80 pts]")).document.limit == 80


def test_any_other_web_page_is_read_as_its_text():
    html = "<!DOCTYPE html><title>Club</title><h1>Cats, Germany, 90 points</h1><ul><li>Puma + Scout<li>Tiger</ul>"
    found = read(html)
    assert (found.document.limit, listed(found)) == (90, [("puma", ["scout"]), ("tiger-i", [])])


def test_only_a_rosters_json_goes_to_the_importer(tmp_path):
    (tmp_path / "roster.json").write_text(as_json("Cats", CATS))
    (tmp_path / "own.json").write_text('{"format": "hulldown-platoon"}')
    assert is_to_import(tmp_path / "roster.json") and not is_to_import(tmp_path / "own.json")


PAST_A_LIMIT = {
    "a deep page": (lambda: "<html>" + "<div>" * 101, "nested more than 100"),
    "a long page": (lambda: "<html>" + "a" * 2_000_000, "at most 2000000 characters"),
    "a page of many tags": (lambda: "<html>" + "<p>" * 100_000, "100000 tags"),
    "a roster of many forces": (lambda: "<roster>" + "<force/>" * 5001 + "</roster>", "at most 5000 forces"),
    "a deep roster": (lambda: "<roster>" + "<a>" * 101 + "</a>" * 101 + "</roster>", "nested more than 100"),
    "a deep roster in JSON": (lambda: '{"roster": ' + '{"forces": [' * 200 + "]}" * 200 + "}", "nested"),
    "a rosz that swells": (lambda: zipped(**{"a.ros": b" " * 20_000_001}), "expands to more than 20 MB"),
    "a roster of many tanks": (lambda: ros("Cats", [("Puma", [])] * 501), "at most 500 tanks"),
    "a long export": (lambda: plain("Cats", [("Puma", [])] * 9000), "at most 200000 characters"),
}
FAULTY = {
    "no fields": (lambda: '{"roster": {"forces": [1]}}', "damaged"),
    "no number": (lambda: ros("Cats", [], inside=selection("Puma", more='number="many"')), "“many” is not a number"),
    "no tanks": (lambda: ros("Cats", []), "has no tanks"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT | FAULTY)
def test_refusals(case):
    make, cause = (PAST_A_LIMIT | FAULTY)[case]
    with pytest.raises(UserError, match=cause):
        read(make())
