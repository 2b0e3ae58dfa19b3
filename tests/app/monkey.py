"""A seeded monkey, which works whatever it finds visible and enabled. It knows Qt's widgets, and none of our pages."""

from collections import Counter
from random import Random

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from tests.app.user import CTRL, LEFT, PLAIN, SHIFT, Key

TEXTS = [
    *("Ana", "Hill 112", "Sherman", "2x Panzer IV\nTiger I", "", " ", "Ñandú ß İ", "戦車 🙂", "دبابة", "W" * 300),
    *("<b>&amp; R&D", "{n} {0} %s \\", "=1+1", '"a", b;\tc', "null"),
]
NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "45",
    "150",
    "-1",
    "-40",
    "1.5",
    "2,5",
    "0.001",
    "99999999999",
    "1e9",
    "",
    "x",
]
KEYS = [
    *(Key.Key_Return, Key.Key_Escape, Key.Key_Delete, Key.Key_Backspace, Key.Key_Tab, Key.Key_Space, Key.Key_F2),
    *(Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End, Key.Key_PageDown),
    *(Key.Key_Plus, Key.Key_Minus, Key.Key_BracketLeft, Key.Key_1, Key.Key_2, Key.Key_Q, Key.Key_E, Key.Key_R),
]
SHORTCUTS = [Key.Key_Z, Key.Key_Z, Key.Key_Y, Key.Key_A, Key.Key_C, Key.Key_X, Key.Key_V, Key.Key_D]
NO_BUTTON = Qt.MouseButton.NoButton
STEPS_IN_A_DIALOG = 10


class Monkey:
    """`trail` tells what it has done, and `reached` names the classes of all that it has worked in."""

    def __init__(self, window, enclosure, seed):
        self.window = window
        self.trail = []
        self.reached = set()
        self._enclosure = enclosure
        self._random = Random(seed)
        self._uses = Counter()

    def step(self, area):
        """One action in the area, and a few more in any dialog that it opens."""
        self._act(area)
        self._finish_step()

    def click_every_list(self, area):
        for view in area.findChildren(QAbstractItemView):
            if isValid(view) and _usable(view) and not isinstance(view, QHeaderView):
                self._click_row(view)
                self._settle()
        self._finish_step()

    def _finish_step(self):
        while dialog := self._dialog():
            self.work_in(dialog)
        # Only here, since Qt deletes nothing from under a slot that waits for a dialog.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def work_in(self, dialog):
        """Until it closes. This also stands in for `exec`, so it gives the dialog's result."""
        results = []
        dialog.finished.connect(results.append)
        dialog.show()
        self._settle()
        for step in range(10 * STEPS_IN_A_DIALOG):
            if results:
                return results[0]
            if step < STEPS_IN_A_DIALOG:
                self._act(self._dialog())
            else:
                self._leave(self._dialog())
        raise AssertionError(f"{_name(dialog)} will not close")

    def _leave(self, dialog):
        defaults = [button for button in dialog.findChildren(QPushButton) if button.isDefault() and _usable(button)]
        if defaults and self._random.random() < 0.7:
            self._click(defaults[0])
        else:
            self._note("close", dialog)
            dialog.reject()
        self._settle()

    def wait(self):
        self.trail.append("wait")
        self._enclosure.let_time_pass(self.window)
        self._settle()

    def _dialog(self):
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return QApplication.activeModalWidget() or next(reversed(shown), None)

    def _settle(self):
        QApplication.processEvents()
        while popup := QApplication.activePopupWidget():
            if isinstance(popup, QMenu):
                self._pick_from(popup)
            else:
                popup.close()
        top = self._dialog() or self.window
        if not top.isActiveWindow():  # with no window manager, nothing gives the focus back
            top.activateWindow()
            QApplication.processEvents()
        if self._enclosure.errors:
            raise self._enclosure.errors[0]

    def _act(self, area):
        """It prefers what it has tried least, so that a page's many fields do not hide its one button."""
        widgets = [widget for widget in area.findChildren(QWidget) if _usable(widget)]
        choices = [(widget, *way) for widget in widgets if (way := self._way_to_work(widget))]
        choices.append((area, self._press_keys, 4))
        alike = Counter(_name(widget) for widget, _, _ in choices)
        weights = []
        for widget, _, appeal in choices:
            name = _name(widget)
            weights.append(appeal / alike[name] / (1 + self._uses[name]))
        ((widget, action, _),) = self._random.choices(choices, weights)
        self._uses[_name(widget)] += 1
        self.reached.update(type(each).__name__ for each in _lineage(widget))
        action(widget)
        self._settle()
        if self._random.random() < 0.3:
            self.wait()

    def _way_to_work(self, widget):
        """An action and its appeal, if the widget takes any."""
        match widget:
            case QAbstractButton():
                return self._click, 1
            case QComboBox():
                return self._choose, 1
            case QAbstractSpinBox():
                return self._type, 0.7
            case QLineEdit() | QPlainTextEdit() | QTextEdit() if not isinstance(widget.parent(), QAbstractSpinBox):
                return self._type, 1
            case QTabBar():
                return self._click_tab, 4
            case QMenuBar():
                return self._open_menu, 10
            case QHeaderView():
                return self._use_mouse, 0.5
            case QAbstractItemView():
                return self._click_row, 4
            case QAbstractSlider():
                return self._slide, 0.3
            case _ if _has_own(widget, "mouseMoveEvent"):
                return self._use_mouse, 30
            case _ if _has_own(widget, "mousePressEvent") or _has_own(widget, "paintEvent"):
                return self._use_mouse, 1
        return None

    def _note(self, verb, widget, detail=""):
        self.trail.append(f"{verb} {_name(widget)} {detail}"[:150].strip())

    def _click(self, button):
        self._note("click", button)
        if hasattr(button, "menu") and button.menu():
            self._pick_from(button.menu())
        else:
            QTest.mouseClick(button, LEFT, pos=QPoint(min(8, button.width() // 2), button.height() // 2))

    def _open_menu(self, bar):
        menus = [menu for menu in bar.findChildren(QMenu) if menu.parent() is bar and menu.title()]
        self._pick_from(self._random.choices(menus, [len(menu.actions()) for menu in menus])[0])

    def _pick_from(self, menu):
        menu.popup(self.window.pos())
        actions = [action for action in menu.actions() if action.isEnabled() and action.text()]
        if not actions:
            menu.close()
            return
        action = self._random.choice(actions)
        self._note("pick", menu, repr(action.text()))
        submenus = [sub for sub in menu.findChildren(QMenu) if sub.menuAction() is action]
        if submenus:
            menu.close()
            self._pick_from(submenus[0])
        else:
            menu.setActiveAction(action)
            QTest.keyClick(menu, Key.Key_Return)

    def _choose(self, box):
        if not box.count():
            return
        index = self._random.randrange(box.count())
        self._note("choose", box, repr(box.itemText(index)))
        box.setFocus()
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(index, 0))
        QTest.keyClick(box.view(), Key.Key_Return)

    def _type(self, field):
        """Some of it is left half typed."""
        text = self._random.choice(NUMBERS if isinstance(field, QAbstractSpinBox) else TEXTS + NUMBERS[:3])
        ending = self._random.choice([Key.Key_Return, Key.Key_Tab, Key.Key_Tab, None])
        self._note("type in", field, f"{text[:30]!r} {ending and ending.name}")
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Key.Key_Backspace)
        for letters in text if isinstance(field, QAbstractSpinBox) else [text]:
            QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, Key.Key_unknown, PLAIN, letters))
        if ending:
            QTest.keyClick(field, ending)

    def _press_keys(self, area):
        """A run of Returns takes a game's defaults, which moves it on."""
        runs = [
            [(self._random.choice(KEYS), self._random.choice([PLAIN, PLAIN, SHIFT]))],
            [(self._random.choice(SHORTCUTS), CTRL)],
            [(Key.Key_Return, PLAIN)] * 5,
        ]
        for key, modifier in self._random.choice(runs):
            target = QApplication.focusWidget() or self._dialog() or self.window
            self._note("press", target, f"{modifier.name} {key.name}")
            QTest.keyClick(target, key, modifier)
            self._settle()

    def _click_tab(self, bar):
        if bar.count():
            index = self._random.randrange(bar.count())
            self._note("click", bar, repr(bar.tabText(index)))
            QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())

    def _slide(self, slider):
        value = self._random.randint(slider.minimum(), slider.maximum())
        self._note("slide", slider, value)
        slider.setValue(value)

    def _click_row(self, view):
        """Any row, even one that only holds a place. Ticks and buttons are at a row's ends."""
        model, port = view.model(), view.viewport()
        at = self._anywhere(port)
        if model and (rows := model.rowCount()):
            index = model.index(self._random.randrange(rows), 0)
            view.scrollTo(index)
            x = self._random.choice([at.x(), at.x(), view.visualRect(index).left() + 10, port.width() - 12])
            at = QPoint(x, view.visualRect(index).center().y())
        twice = self._random.random() < 0.3
        self._note("double-click" if twice else "click", view, at.toTuple())
        QTest.mouseClick(port, LEFT, pos=at)
        if twice and isValid(port) and _usable(port):
            _send_mouse(port, QEvent.Type.MouseButtonDblClick, at, LEFT, LEFT)
            _send_mouse(port, QEvent.Type.MouseButtonRelease, at, LEFT, NO_BUTTON)

    def _use_mouse(self, widget):
        surface = widget.viewport() if isinstance(widget, QHeaderView) else widget
        start, end = self._eye_catchers(surface)
        gesture = self._random.choice(
            ["click", "click", "drag", "drag", "drag", "double-click", "right-click", "wheel"]
        )
        modifier = self._random.choice([PLAIN, PLAIN, PLAIN, SHIFT, CTRL])
        self._note(gesture, widget, f"{start.toTuple()} {end.toTuple()} {modifier.name}")
        _send_mouse(surface, QEvent.Type.MouseMove, start, NO_BUTTON, NO_BUTTON)
        match gesture:
            case "click":
                QTest.mouseClick(surface, LEFT, modifier, start)
            case "double-click":
                QTest.mouseDClick(surface, LEFT, modifier, start)
                QTest.mouseRelease(surface, LEFT, modifier, start)
            case "right-click":
                QTest.mouseClick(surface, Qt.MouseButton.RightButton, modifier, start)
            case "wheel":
                turn = QPoint(0, self._random.choice([-240, 120]))
                at, phase = QPointF(start), Qt.ScrollPhase.NoScrollPhase
                QApplication.sendEvent(surface, QWheelEvent(at, at, QPoint(), turn, NO_BUTTON, modifier, phase, False))
            case "drag":
                self._drag(surface, start, end, modifier)
        if self._random.random() < 0.3:
            self._settle()
            self._press_keys(widget)

    def _drag(self, surface, start, end, modifier):
        """Now and then a key is pressed on the way."""
        QTest.mousePress(surface, LEFT, modifier, start)
        _send_mouse(surface, QEvent.Type.MouseMove, (start + end) / 2, NO_BUTTON, LEFT, modifier)
        if self._random.random() < 0.2:
            self._press_keys(surface)
        if isValid(surface):
            _send_mouse(surface, QEvent.Type.MouseMove, end, NO_BUTTON, LEFT, modifier)
        QTest.mouseRelease(surface if isValid(surface) else self.window, LEFT, modifier, end)

    def _anywhere(self, widget):
        return QPoint(self._random.randint(1, max(1, widget.width())), self._random.randint(1, max(1, widget.height())))

    def _eye_catchers(self, widget):
        """Two points. Every colour has the same chance, so a small tank is hit as often as the whole bare table."""
        picture = widget.grab().toImage()
        points = [self._anywhere(widget) - QPoint(1, 1) for _ in range(300)]
        by_colour = {picture.pixel(point) & 0xE0E0E0: point for point in points if picture.valid(point)}
        return self._random.choices(list(by_colour.values()) or points, k=2)


def _usable(widget):
    ignores_mouse = widget.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return widget.isVisible() and widget.isEnabled() and not ignores_mouse


def _has_own(widget, method):
    return any(method in vars(kind) for kind in type(widget).__mro__ if kind.__module__.startswith("hulldown"))


def _name(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__}({(widget.accessibleName() or text)[:40]!r})"


def _lineage(widget):
    while widget is not None:
        yield widget
        widget = widget.parentWidget()


def _send_mouse(widget, kind, at, button, held, modifier=PLAIN):
    event = QMouseEvent(kind, QPointF(at), QPointF(widget.mapToGlobal(at)), button, held, modifier)
    QApplication.sendEvent(widget, event)
