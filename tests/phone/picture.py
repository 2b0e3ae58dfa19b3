"""The manual's picture of the page for phones: three screens, side by side."""

from io import BytesIO

from PIL import Image

import hulldown_scenarios
from hulldown_core.campaign.sign_up import Recruit, enrolled, samples_for
from hulldown_core.text import render
from hulldown_printables.phone.labels import LABELS
from tests.phone.browser import HEIGHT, WIDTH, Phone
from tests.phone.pages import page_of

GAP = 14


def phones_picture(language, folder):
    campaign = hulldown_scenarios.example("the-road-to-vaudrey")
    names = zip(["Ana", "Bruno", "Carla", "Dani"], campaign.faction_ids * 2, strict=True)
    recruits = [Recruit(name, faction, samples_for(campaign, faction)[0]) for name, faction in names]
    path = folder / "page.html"
    path.write_bytes(page_of(enrolled(campaign, recruits), language).html)
    say = {key: render(label, language) for key, label in LABELS.items()}
    picture = Image.new("RGB", (3 * WIDTH + 2 * GAP, HEIGHT), "white")
    phone = Phone()

    def take(place):
        picture.paste(Image.open(BytesIO(phone.driver.get_screenshot_as_png())), (place * (WIDTH + GAP), 0))

    try:
        phone.open(path)
        take(0)
        phone.tap("Ana")
        phone.tap(f"{say['hull']} 2")
        take(1)
        phone.open(path, dark=True)
        phone.tap("Ana")
        phone.tap(say["refit"])
        phone.tap(say["giveUp"], 1)
        phone.tap(say["addTank"])
        phone.tap("M36")
        phone.ask("document.querySelector('.gone').scrollIntoView()")
        take(2)
    finally:
        phone.driver.quit()
    return picture
