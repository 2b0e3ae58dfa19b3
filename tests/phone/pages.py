"""Pages for phones, and files for them that no other test has."""

from html.parser import HTMLParser

from hulldown_printables.options import Options
from hulldown_printables.phone.page import phone_page
from tests.core.campaign.samples import ANA, BO, CATALOG, fields, onward, result, run

HOSTILE = "</script></textarea></svg><img src=x onerror=alert(1)><!--\"'&amp;{{7*7}}"


def page_of(design, language="en"):
    return phone_page(design, CATALOG, Options(language=language))


class Parsed(HTMLParser):
    """A page as a reader with no scripts gets it."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self._texts = [], [], []
        self.feed(page.html.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        if self.lasttag not in ("script", "style"):
            self._texts.append(text)

    @property
    def text(self):
        return " ".join(" ".join(self._texts).split())


def hostile_run():
    """Each text that a user can type tries to be markup, and a player's id is one that scripts treat specially."""
    card = {"id": "own", "name": HOSTILE, "nation": "any", "slot": "equipment", "points": 1, "text": HOSTILE}
    tank = {"id": "t1", "type": "m10", "name": HOSTILE, "notes": HOSTILE, "cards": ["own"]}
    ana = ANA | {"id": "__proto__", "name": HOSTILE, "platoon": ANA["platoon"] | {"name": HOSTILE, "tanks": [tank]}}
    mission = onward("a", "a")
    mission["scenario"] |= {"name": HOSTILE, "briefing": HOSTILE, "mission": {"type": "king-of-the-hill"}}
    mission["scenario"]["mission"] |= {
        "special_rules": HOSTILE,
        "objectives": [{"id": "o", "name": HOSTILE, "x": 450, "y": 450}],
    }
    mission["links"]["us"]["story"] = HOSTILE
    campaign = fields(mission) | {"name": HOSTILE, "briefing": HOSTILE, "catalog": {"cards": [card]}}
    campaign["factions"][0]["name"] = HOSTILE
    return run(campaign, result(1, "a", "us", __proto__={}, bo={}), players=[ana, BO | {"name": "坦克 محمد 🐱"}])
