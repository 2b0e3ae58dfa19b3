"""A club of four, its players' messages written by hand, and the shapes that chat programs give them."""

import csv
import html
import io
import json
import textwrap
import unicodedata

from hulldown_core.campaign.history import history
from hulldown_core.chat.exported_chats import chat_text
from hulldown_core.chat.inbox import Inbox
from hulldown_core.chat.letters import letters_in
from hulldown_core.chat.vocabulary import basis
from tests.core.campaign.samples import ANA, BO, CATALOG, fields, run

FOUR = (ANA, BO, ANA | {"id": "cy", "name": "Cy O'Hara 🐱"}, BO | {"id": "di", "name": "Íñigo"})
NAMES = {player["id"]: player["name"] for player in FOUR}
SHERMANS = ["Tank 1 = Sherman (75mm) + Jailbird Boggs", "Tank 2 = Sherman (75mm)"]


def club(*entries, **rules):
    usual = {"budget": 100, "damage_persists": True, "repair_price": 2, "tanks_stay_lost": True}
    return run(fields(**usual | rules) | {"name": "Ridge"}, *entries, players=FOUR)


def message(past, kind, players, *lines, stamp=1):
    names = " + ".join(NAMES[player] for player in players.split())
    heading = f"Hulldown · {kind.title()} · Ridge · round {past.now.round} · {names}"
    return "\n• ".join([heading, *lines, f"Ref {stamp:06}-{basis(past.now, kind, players.split())}"])


def buys(past, tank, player="ana", stamp=1):
    return message(past, "refit", player, *SHERMANS, f"{tank} · newly bought", stamp=stamp)


def inbox(past, *chat):
    return Inbox(past, letters_in(chat_text("\n".join(chat))), CATALOG)


def accepted(past, *chat):
    return history(inbox(past, *chat).campaign, CATALOG)


def _each(template):
    return lambda texts: "\n".join(template.replace("TEXT", text) for text in texts)


def _restyled(restyle):
    return lambda texts: "\n\n".join(map(restyle, texts))


def _wrapped(text, width=24):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def _telegram_json(texts):
    def parts(text):  # it takes figures with a hyphen for a phone number
        return [text[:-9], {"type": "phone", "text": text[-9:]}]

    sent = [{"id": 1, "from": "Ana", "text": parts(text), "text_entities": [{"text": text}]} for text in texts]
    return json.dumps({"name": "Club", "type": "private_group", "messages": sent}, indent=1)


def _telegram_html(texts):
    lines = [html.escape(text).replace("\n", "<br>") for text in texts]
    return "<!DOCTYPE html>\n<html>" + _each('<div class="from_name">Ana</div><div class="text">TEXT</div>')(lines)


def _discord_csv(texts):
    file = io.StringIO()
    csv.writer(file).writerows([["ID", "Timestamp", "Contents"], *([7, "2026-03-12 20:01:33", text] for text in texts)])
    return file.getvalue()


def _signal_lines(texts):
    return "\n".join(json.dumps({"chatItem": {"standardMessage": {"text": {"body": text}}}}) for text in texts) + "\n"


SHAPES = {
    "whatsapp on android": _each("12/03/2026, 20:01 - Ana: TEXT <This message was edited>"),
    "whatsapp on an iphone": _each("\u200e[3/12/26, 8:01:33\u202fPM] \u202a+34\xa0600\u2011123\u202c: \u200eTEXT\r"),
    "telegram copied": _each("Ana, [12.03.2026 20:01]\n[In reply to Bo]\nTEXT\n"),
    "telegram json": _telegram_json,
    "telegram html": _telegram_html,
    "signal text": _each("From: Ana\nType: incoming\nSent: Thu, 12 Mar 2026 20:01:33 +0100\n\nTEXT\n"),
    "signal json lines": _signal_lines,
    "discord copied": _restyled(lambda text: "Ana — Today at 20:01\n" + text.replace("🐱", ":cat:") + " (edited)"),
    "discord json": lambda texts: json.dumps({"messages": [{"author": {"name": "Ana"}, "content": t} for t in texts]}),
    "discord's own json": lambda texts: json.dumps([{"ID": 7, "Contents": text} for text in texts]),
    "discord csv": _discord_csv,
    "a code block": _each("```\nTEXT\n```"),
    "a reaction": _each("Liked “TEXT”"),
    "a sender on every line": _restyled(lambda text: textwrap.indent(text, "[20:01] <ana> ")),
    "one line": _restyled(lambda text: text.replace("\n", " ")),
    "wrapped": _restyled(_wrapped),
    "quoted twice": _restyled(lambda text: "On Thursday, Ana wrote:\n" + textwrap.indent(_wrapped(text), "> > ")),
    "smart punctuation": _restyled(lambda text: text.translate(str.maketrans("'-", "’–")).replace(" ·", "\xa0·")),
    "bold": _restyled(lambda text: "\n".join(f"*{line}*" for line in text.splitlines())),
    "a markdown list": _restyled(lambda text: text.replace("•", "-")),
    "accents apart": _restyled(lambda text: unicodedata.normalize("NFD", text)),
}
