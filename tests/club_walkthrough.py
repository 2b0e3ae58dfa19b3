"""The manual's club of seven, in the window and in Chromium. It yields its pictures' names and what they show."""

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from hulldown_app.editors.table.rules_page import RulesPage
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.wording import outcome_name
from hulldown_printables.phone.labels import LABELS
from tests.app.user import CTRL, Key
from tests.walkthroughs import either, write

AMERICANS, GERMANS = 0, 1  # their seats


def club_of_seven(user, phone, folder):
    yield from sign_up(user)
    yield from first_evening(user)
    yield from between_evenings(user, phone, folder)
    yield from second_evening(user)
    yield from third_evening(user)


def sign_up(user):
    user.press(either("The Road to Vaudrey", "El camino a Vaudrey"))
    user.press(tr("Play"))
    paste(user, "Ana\nBruno\nCarmen\nDani\nElena\nFergus")
    paste(user, either("Dani's heavies", "Los pesados de Dani") + "\nTiger I\nStuG")
    press_when_ready(user, tr("Import"))
    yield "club-sign-up", user.page
    user.press(tr("Start the run"))


def first_evening(user):
    user.press(tr("Print tonight's pack"))
    for thing in (tr("Model tanks"), tr("Terrain"), tr("Markers and arrows"), tr("The critical deck")):
        user.press(thing)
    user.choose(user.page.contents.belongings.counts["deck"], tr("{n} {n:table|tables}", n=2))
    wait_for_pack(user)
    yield "club-pack", user.page

    user.press(tr("Play"))
    begin_result(user, "americans")
    fate(user, GERMANS, 1).lost.click()
    write(user, fate(user, AMERICANS, 1).damage, 2)
    write(user, fate(user, AMERICANS, 0).kills, 2)
    yield "club-result", shortened(user.top)
    write(user, fate(user, AMERICANS, 0).kills, 1)
    ok(user)
    play(user, "germans", "americans")


def between_evenings(user, phone, folder):
    user.press(tr("Players…"))
    user.choose(user.top.attendance["player-5"], tr("Away this round"))
    user.press(tr("Add a player"))
    user.type("Greta")
    yield "club-players", shortened(user.top)
    ok(user)

    user.press(tr("Edit"))
    user.page.open_mission("the-crossroads")
    user.tab(user.page.guest.tabBar(), 3)
    write(user, user.visible(RulesPage)[0].house_rules.fields["max_defence_dice"], 5)
    user.press(tr("Use its house rules in every mission"))
    user.press(tr("Play"))

    page = folder / "round-2.html"
    user.press(tr("Page for phones…"))
    with user.answering(page):
        press_when_ready(user, tr("Save…"))
    user.key(Key.Key_Escape)
    repair, buy = words(LABELS["repair"]) + " +", words(LABELS["addTank"])
    chat = [refit(phone, page, "Bruno", buy, "Tiger I"), refit(phone, page, "Ana", repair, repair, buy, "M10")]
    yield "club-phone", screen_of(phone)

    paste(user, either("\nSee you on Thursday!\n", "\n¡Nos vemos el jueves!\n").join(chat))
    yield "club-messages", shortened(user.top)
    user.press(tr("Accept {n} {n:message|messages}", n=2))


def second_evening(user):
    user.press(tr("Print tonight's pack"))
    user.press(tr("Only the cards that changed"))
    wait_for_pack(user)
    user.press(tr("Play"))
    play(user, "germans", "americans", "germans")

    user.page.overview.round.reveal(1).findChild(QPushButton).click()  # Correct…
    user.press(tr("A draw"))
    yield "club-correction", shortened(user.top)
    ok(user)
    user.page.overview.round.reveal("round")


def third_evening(user):
    yield "club-round", user.page
    paste(user, "Fergus\nPanther\nPanzer IV\nStuG")
    press_when_ready(user, tr("Import"))
    user.press(tr("Confirm the refit"))
    play(user, "americans", "americans", "draw")
    user.press(tr("Copy the standings"))


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.key(Key.Key_V, CTRL)


def ok(user):
    user.press(either("OK", "Aceptar"))


def press_when_ready(user, name):
    user.qtbot.waitUntil(user.button(name).isEnabled, timeout=30_000)
    user.press(name)


def wait_for_pack(user):
    QApplication.processEvents()
    user.qtbot.waitUntil(lambda: user.page.pack is not None, timeout=60_000)


def begin_result(user, outcome):
    """At the first table that is still to play."""
    user.press(tr("Enter the result…"))
    user.press(words(outcome_name(user.design, outcome)))


def fate(user, seat, tank):
    return list(user.top.forms[seat].tanks.values())[tank]


def play(user, *outcomes):
    """Each winner's first tank destroys the loser's last."""
    for outcome in outcomes:
        begin_result(user, outcome)
        if outcome != "draw":
            winner = user.design.faction_ids.index(outcome)
            fate(user, 1 - winner, -1).lost.click()
            write(user, fate(user, winner, 0).kills, 1)
        ok(user)


def refit(phone, page, player, *taps):
    """Returns the message, from a phone that nobody else has used."""
    phone.open(page)
    for name in (player, words(LABELS["refit"]), *taps):
        phone.tap(name)
    phone.ask("[localStorage.clear(), sessionStorage.clear()]")
    return phone.message


def shortened(dialog):
    """Without its spare room, for a picture."""
    dialog.resize(dialog.width(), 380)
    return dialog


def screen_of(phone):
    """Its message, under the bar that adds up the points."""
    phone.ask("window.scrollTo(0, document.body.scrollHeight)")
    picture = QPixmap()
    picture.loadFromData(phone.driver.get_screenshot_as_png())
    screen = QLabel(pixmap=picture)
    screen.resize(picture.size())
    return screen
