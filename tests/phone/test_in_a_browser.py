"""The page in Chromium at a phone's size, with scripts on and off, and its messages back in the run."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import hulldown_scenarios
from hulldown_core.campaign.history import history
from hulldown_core.chat.letters import letters_in
from tests.core.campaign.samples import ANA, BO, CATALOG, army, fields, onward, result, run
from tests.core.chat.messages import SHAPES, accepted, club, inbox
from tests.phone.browser import CHROMIUM, DRIVER, Phone
from tests.phone.pages import HOSTILE, hostile_run, page_of
from tests.samples import document, platoon

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")]

ROUND_ONE = [result(1, "a", "us", ana={"t1": {"damage": 3}}, bo={}), result(1, "a", "us", cy={}, di={})]


@pytest.fixture(scope="module")
def browser():
    phone = Phone()
    yield phone
    phone.driver.quit()


@pytest.fixture
def phone(browser):
    yield browser
    browser.ask("localStorage.clear()")
    assert browser.errors == []


@pytest.fixture
def show(phone, tmp_path):
    def opened(design, language="en", **settings):
        path = tmp_path / "page.html"
        path.write_bytes(page_of(design, language).html)
        phone.open(path, **settings)

    return opened


def ticked(phone):
    return [box.get_attribute("aria-label") for box in phone.all(".tank :checked")]


def test_a_refit_and_a_result_go_from_the_page_through_a_chat_into_the_run(phone, show):
    past = club(*ROUND_ONE)
    show(past.now.campaign)
    for words in ["Ana", "Refit", "Repair +", "Repair +", "Remove: Jailbird Boggs", "Buy a tank", "M10"]:
        phone.tap(words)
    phone.find("Call sign")[0].send_keys("Fury")
    phone.tap("Add a card", 2)
    phone.tap("Gunner")
    phone.tap("Bloodthirsty Gunner")
    phone.reload()
    assert "58 / 96 points" in phone.text and phone.fits  # 20, 20, 15 and 3, with two repairs at 2 each
    past = accepted(past, SHAPES["whatsapp on an iphone"]([phone.message]))
    ana = past.now.rosters["ana"]
    assert [tank.cards for tank in ana.tanks] == [(), (), ("bloodthirsty-gunner",)] and ana.tanks[2].name == "Fury"
    assert (ana.budget, ana.damage) == (96, {"t1": 1})

    show(past.now.campaign, "es", dark=True)
    phone.tap("Ana")
    phone.tap("Casco 4", 0)
    phone.tap("Casco 3", 2)
    for words in ["Hoy", "Comunicar", "Victoria: Them", "Rellenar"]:
        phone.tap(words)
    phone.tap("Destruidos +", 3)
    assert phone.fits
    (entry,) = accepted(past, SHAPES["telegram json"]([phone.message])).now.results
    fates = [{tank: (fate.lost, fate.damage, fate.kills) for tank, fate in seat.tanks.items()} for seat in entry.seats]
    assert entry.outcome == "them"
    assert fates == [{"t1": (False, 3, 0), ana.tanks[2].id: (True, 0, 0)}, {"t1": (False, 0, 1)}]


def test_a_flick_result_carries_scores_and_command_points(phone, show):
    players = [{key: player[key] for key in ("id", "name", "faction")} for player in (ANA, BO)]
    past = run(fields(game="flick", scores=True, command_points=True), players=players)
    show(past.now.campaign)
    for words in ["Report the result", "A draw", "Score +", "Score +"]:
        phone.tap(words)
    phone.tap("Command points left +", 1)
    (letter,) = letters_in(phone.message)
    assert abs(datetime.now(UTC) - letter.written) < timedelta(hours=1)
    ana, bo = accepted(past, phone.message).now.rosters.values()
    assert (ana.points, bo.points, bo.command_points) == (3, 1, 1)


def test_a_player_with_no_platoon_chooses_a_nation_and_is_offered_only_what_fits(phone, show):
    past = run(fields(budget=18), players=[{"id": "ana", "name": "Ana", "faction": "us"}, BO])
    show(past.now.campaign)
    phone.tap("Ana")
    phone.tap("Refit")
    phone.all("option[value=usa]")[0].click()
    phone.tap("Buy a tank")
    assert [offer.text.split("\n")[0] for offer in phone.all(".offer")] == ["M10"]
    phone.tap("M10")
    phone.tap("Copy")
    assert phone.find("Copied")
    made = accepted(past, phone.message).now.rosters["ana"].platoon
    assert (made.nation, [tank.type for tank in made.tanks]) == ("usa", ["m10"])


def test_a_sister_games_slots_are_filled_apart_and_up_to_their_size(phone, show):
    pods = [{"id": name, "name": name, "slot_name": "Pods", "slot_size": 2} for name in ("Flare", "Chaff", "Decoy")]
    cards = [card | {"slot": "equipment", "points": 1} for card in (*pods, {"id": "mast", "name": "Mast"})]
    past = run(fields() | {"catalog": {"cards": cards}}, players=[ANA | {"platoon": army(["m10", "mast"])}, BO])
    show(past.now.campaign)
    for words in ["Ana", "Refit", "Add a card", "Pods", "Flare", "Add a card", "Pods", "Chaff", "Add a card"]:
        phone.tap(words)
    assert not phone.find("Pods")
    (tank,) = accepted(past, phone.message).now.rosters["ana"].tanks
    assert tank.cards == ("mast", "Flare", "Chaff")


def limited(limit, **restrictions):
    second = onward("b", "end")
    side = second["scenario"]["sides"][0]
    side |= {"keeps_limit": True, "platoon": side["platoon"] | {"limit": limit, "restrictions": restrictions}}
    return second


@pytest.mark.parametrize(
    ("second", "rules"),
    [
        (onward("b", "end") | {"extra_points": {"us": 7}}, {"repair_price": 2, "catch_up": 5}),
        (limited(55, most_of_a_type=1, most_heroes=1, banned=["pershing"]), {"heroes_stay_lost": True}),
    ],
    ids=["repairs and extras", "a lower limit and restrictions"],
)
def test_whatever_the_form_lets_through_hulldown_accepts_with_the_same_sums(phone, show, second, rules):
    ana = ANA | {"platoon": army(["sherman-75", "boggs"], ["sherman-76", "bloodthirsty-gunner"], ["m10"])}
    battle = result(1, "a", "them", ana={"t1": {"lost": True}, "t2": {"damage": 3, "kills": 2}}, bo={})
    campaign = fields(onward("a", "b"), second, budget=85, damage_persists=True, kill_experience=1, **rules)
    past = run(campaign, battle, players=[ana, BO])
    show(past.now.campaign)
    messages = phone.driver.execute_script(Path(__file__).with_name("random_taps.js").read_text("utf-8"), "ana", 140)
    assert len(messages) > 15
    for text in messages:
        box = inbox(past, text)
        assert box.accepted or box.rulings[0].status == "repeated", (text, box.rulings)
        now = box.future.now
        fielded = now.fielded(now.rosters["ana"])
        assert f"• {fielded.points(now.catalog)}/{fielded.limit} points" in text


def test_marks_are_remembered_across_a_reload_until_they_are_cleared(phone, show):
    show(document(platoon(["m10", "tool-kit"])))
    phone.tap("Hull 3")
    phone.tap("Spent: Tool Kit")
    assert phone.all(".wrecked")
    phone.tap("Hull 3")
    phone.reload()
    assert ticked(phone) == ["Hull 1", "Hull 2", "Spent: Tool Kit"] and not phone.all(".wrecked")
    phone.tap("Clear the marks")
    phone.tap("Tap again")
    phone.reload()
    assert ticked(phone) == []


def test_marks_are_remembered_where_an_attachment_has_no_storage(phone, show):
    source = "Storage.prototype.getItem = Storage.prototype.setItem = () => { throw new DOMException('closed') }"
    script = phone.tell("Page.addScriptToEvaluateOnNewDocument", source=source)
    show(document(platoon(["m10"])))
    phone.tap("Hull 1")
    phone.reload()
    phone.tell("Page.removeScriptToEvaluateOnNewDocument", **script)
    phone.ask("window.name = ''")
    assert ticked(phone) == ["Hull 1"]


@pytest.mark.parametrize(
    ("name", "language", "dark"),
    [
        ("falke-platoon", "es", True),
        ("the-twin-silos", "en", False),
        ("four-corners", "es", False),
        ("run", "es", True),
    ],
)
def test_all_that_the_tabs_hold_can_be_read_with_no_scripts_and_fits_the_screen(phone, show, name, language, dark):
    design = club(*ROUND_ONE).now.campaign if name == "run" else hulldown_scenarios.example(name)
    show(design, language, scripts=False, dark=dark)
    bare = set(phone.text.splitlines())
    assert phone.fits and not phone.find("Clear") and not phone.all(".scripted")
    ground = re.findall(r"\d+", phone.ask("getComputedStyle(document.body).backgroundColor"))
    assert (int(ground[0]) < 128) == dark
    phone.reload()
    phone.ask("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    buttons = {button.get_attribute("textContent") for button in phone.all("button")}
    for tab in phone.all("nav a"):
        tab.click()
        assert phone.fits and len(phone.all("main > section:not([hidden])")) == 1
        assert set(phone.text.splitlines()) - buttons <= bare


def test_users_text_stays_text_in_the_forms_and_comes_back_whole(phone, show):
    past = hostile_run()
    show(past.now.campaign)
    phone.tap("Report the result")
    phone.tap("Victory")
    phone.tap("Kills +")
    phone.tap("Lost", 1)
    report = phone.message
    assert phone.fits and not phone.all("img")
    for words in ["Back", "script", "Refit", "Buy a tank", "M10"]:
        phone.tap(words)
    phone.find("Call sign")[0].send_keys("<b>Fury</b> & co")
    assert phone.fits and not phone.all("img") and HOSTILE in phone.text
    assert accepted(past, phone.message).now.rosters["__proto__"].tanks[1].name == "<b>Fury</b> & co"
    assert history(inbox(past, report).campaign, CATALOG).now.round == 3
