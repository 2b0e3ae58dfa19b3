"""The manual's two walk-throughs, followed in the window. Each yields its pictures' names and what they show."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QTreeWidget

from hulldown_app.widgets.fields import NameField
from hulldown_app.widgets.language import language, tr
from tests.app.user import PLAIN, Key

RIVER = [(5, 500), (260, 440), (570, 520), (895, 460)]
ROAD = [(380, 895), (440, 600), (455, 5)]


def either(english, spanish):
    return spanish if language() == "es" else english


def write(user, field, text):
    """As `user.fill` does, but with accents too."""
    field.setFocus()
    field.selectAll()
    QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, str(text)))
    user.top.focusNextChild()


def first_tank(user):
    user.press(tr("New platoon"))
    builder = user.page
    shelf = builder.catalog_list
    user.choose(builder.nation, either("Soviet Union", "Unión Soviética"))
    shelf.list.setCurrentItem(shelf.list.findItems("IS-85", Qt.MatchFlag.MatchExactly)[0])
    yield "tank-list", builder

    user.press(tr("New tank like this one…"))
    fields = user.top.form.form.fields
    history = either("Lighter than the KV-1, and quicker.", "Más ligero que el KV-1, y más rápido.")
    typed = {"name": "KV-1S", "points": 24, "initiative": 3, "attack": 4, "hull": 7, "year": 1942, "flavour": history}
    for name, text in typed.items():
        write(user, fields[name], text)
    user.choose(fields["paint"], tr("Forest green"))
    yield "tank-form", user.top
    user.press(tr("Save and add to the platoon"))

    user.tab(shelf.tabs, 1)
    user.press(tr("New card…"))
    fields = user.top.form.form.fields
    write(user, fields["name"], either("Guards Gunner", "Artillero de la Guardia"))
    user.choose(fields["slot"], tr("Gunner"))
    write(user, fields["points"], 3)
    user.press(tr("Add an effect…"))
    user.type(either("re-roll", "repetir"))
    user.press(tr("Add"))
    yield "tank-card", user.top
    user.press(tr("Save and add to the tank"))

    write(user, builder.name, either("Guards Platoon", "Pelotón de la Guardia"))
    user.press(tr("Print"))
    (parts,) = user.visible(QTreeWidget)
    (cards,) = parts.findItems(tr("Crew and upgrade cards"), Qt.MatchFlag.MatchRecursive)
    cards.setCheckState(0, Qt.CheckState.Checked)
    user.qtbot.waitUntil(lambda: user.page.pack is not None, timeout=30_000)
    yield "tank-print", user.page


def first_campaign(user):
    user.press(tr("New skirmish campaign"))
    designer = user.page
    write(user, designer.general.name, "Kursk 1943")
    factions = either(
        [("Germany", "Germans"), ("Soviet Union", "Soviets")],
        [("Alemania", "Alemanes"), ("Unión Soviética", "Soviéticos")],
    )
    for fields, (nation, name) in zip(designer.general.factions.widgets, factions, strict=True):
        write(user, fields.name, name)
        user.choose(fields.nation, nation)
    user.press(tr("Restrictions…"))
    user.choose(user.top.until, "1943")
    user.choose(user.top.most_heroes, "1")
    user.press(either("OK", "Aceptar"))
    story = either(
        "July 1943. The panzers drive north for Kursk, and the river Psel lies in their way.",
        "Julio de 1943. Los panzer avanzan hacia Kursk, y el río Psel les cierra el paso.",
    )
    write(user, designer.general.briefing, story)
    yield "kursk-factions", designer
    user.tab(designer.tabs.tabBar(), 1)
    write(user, designer.carry_over.numbers["growth"], 10)
    user.press(tr("Lost tanks stay lost"))

    editor = add_mission(user, either("The Psel Bridge", "El puente del Psel"))
    yield from river_crossing(user, editor)
    user.tab(editor.tabBar(), 2)
    user.press(tr("Reserves"))
    make_samples(user, editor)
    yield "kursk-side", editor
    user.press(tr("← Flow chart"))

    last = either("Prokhorovka", "Prójorovka")
    for seed, name in enumerate((either("Hill 226", "Cota 226"), last), 1):
        editor = add_mission(user, name)
        deal(user, seed)
        make_samples(user, editor)
        user.press(tr("← Flow chart"))
    user.press(tr("Add an ending"))
    write(user, user.visible(NameField)[0], either("The end of Citadel", "El fin de Ciudadela"))

    designer.view.select(user.design.missions[0].id)
    german_victory = designer.node.mission.links.widgets[0]
    user.choose(german_victory.target, last)
    write(
        user,
        german_victory.story,
        either("The bridge falls, and the road lies open.", "El puente cae, y hay vía libre."),
    )
    write(user, german_victory.rewards.widgets[0], 10)
    yield "kursk-chart", designer


def add_mission(user, name):
    """Returns its table's editor."""
    designer = user.page
    user.menu(designer.menu, tr("A blank table"))
    write(user, designer.node.mission.name, name)
    user.press(tr("Open its table"))
    return designer.guest


def river_crossing(user, editor):
    user.choose(editor.mission, tr("No Retreat"))
    for kind, points in ((tr("River"), RIVER), (tr("Road"), ROAD)):
        user.press(kind)
        for point in points:
            user.click(point)
        user.key(Key.Key_Return)
    yield "kursk-bridge", editor
    user.press(tr("Add {n:a bridge|bridges}", n=1))

    for kind, point in ((tr("Hill"), (665, 240)), (tr("Woods"), (230, 680)), (tr("Building"), (230, 250))):
        lay(user, editor, kind, point)
    user.press(tr("New kind…"))
    user.type(tr("Smoke"))
    user.press(tr("Gives cover"))
    yield "kursk-smoke", user.top
    user.press(tr("Save"))
    lay(user, editor, tr("Smoke"), (660, 690))
    yield "kursk-table", editor


def lay(user, editor, kind, point):
    """Qt's tests cannot drag between widgets, so the piece is put on the table and then moved."""
    user.press(kind)
    user.drag(editor.table.scenario.terrain[-1].pose.point, point)


def deal(user, seed):
    user.press(tr("Deal a table…"))
    dialog = user.top
    user.choose(dialog.options.source, tr("Hills, hedges and farms"))
    write(user, dialog.seed, seed)
    user.qtbot.waitUntil(dialog.keep.isEnabled, timeout=30_000)
    user.press(tr("Use this table"))


def make_samples(user, editor):
    for side, page in enumerate(editor.sides):
        user.tab(editor.tabBar(), side + 1)
        user.press(tr("Make a sample"))
        user.qtbot.waitUntil(page.builder.preview.isVisible, timeout=30_000)
