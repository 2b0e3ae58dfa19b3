"""Works the window as a person does: by mouse and key events on whatever is visible."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QLineEdit, QMessageBox

from hulldown_app.canvas.table_view import TableView
from hulldown_app.sandbox.game_controls import GameControls

LEFT = Qt.MouseButton.LeftButton
Key = Qt.Key
CTRL, SHIFT, PLAIN = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("Control", "Shift", "No"))


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def top(self):
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return QApplication.activeModalWidget() or next(iter(dialogs), self.window)

    @property
    def design(self):
        return self.window.workspace.file.design

    @property
    def page(self):
        return self.window.workspace.pages[self.window.workspace.stage]

    @property
    def sandbox(self):
        return self.page.sandbox

    @property
    def view(self):
        return self.visible(TableView)[0]

    @property
    def screen(self):
        """The text of every visible label."""
        return "\n".join(label.text() for label in self.visible(QLabel))

    def visible(self, kind):
        QApplication.processEvents()
        return [widget for widget in self.top.findChildren(kind) if widget.isVisible()]

    def sees(self, words):
        self.qtbot.waitUntil(lambda: words in self.screen, timeout=8000)

    def button(self, name):
        named = [b for b in self.visible(QAbstractButton) if name in (b.accessibleName(), b.text().replace("&", ""))]
        if not named and self._unfold_more():
            return self.button(name)
        assert named, f"no button {name!r}"
        return named[0]

    def _unfold_more(self):
        """The sandbox keeps its rarer controls there."""
        folded = [controls for controls in self.visible(GameControls) if controls.drawer.isHidden()]
        for controls in folded:
            QTest.mouseClick(controls.more, LEFT)
        return bool(folded)

    def seat(self, players=(), hands=()):
        """Fills in the form of who plays, side by side."""
        self.press("Who plays")
        form = self.top
        for box, text in (*zip(form.players, players, strict=False), *zip(form.hands, hands, strict=False)):
            self.choose(box, text)
        self.press("OK")

    def press(self, name):
        button = self.button(name)
        assert button.isEnabled(), f"{name!r} is disabled"
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self._settle()

    def key(self, key, modifier=PLAIN):
        QTest.keyClick(QApplication.focusWidget() or self.top, key, modifier)
        self._settle()

    def click_on(self, widget, position=None):
        """Through the window, so that the press and the release each go to whatever is there at the time."""
        QApplication.processEvents()
        window = widget.window()
        at = widget.mapTo(window, position or widget.rect().center())
        for step in (QTest.mousePress, QTest.mouseRelease):
            step(window.windowHandle(), LEFT, PLAIN, at)
            QTest.qWait(1)

    def type(self, text):
        """Into whatever has the focus, key by key."""
        for character in text:
            QTest.keyClick(self.top.windowHandle(), character)

    def take_defaults_until(self, done):
        for _ in range(200):
            if done():
                return
            self.key(Key.Key_Return)
        raise AssertionError(self.screen)

    def fill(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        self.key(Key.Key_Return if isinstance(field, QLineEdit) else Key.Key_Tab)

    def choose(self, box, text):
        steps = box.findText(text) - box.currentIndex()
        assert box.findText(text) >= 0, text
        box.showPopup()
        for _ in range(abs(steps)):
            QTest.keyClick(box.view(), Key.Key_Down if steps > 0 else Key.Key_Up)
        QTest.keyClick(box.view(), Key.Key_Return)
        self._settle()

    def menu(self, menu, *path):
        for text in path:
            menu.popup(self.window.pos())
            action = next(action for action in menu.actions() if action.text() == text)
            if action.menu():
                menu.hide()
                menu = action.menu()
            else:
                menu.setActiveAction(action)
                QTest.keyClick(menu, Key.Key_Return)
        self._settle()

    def tab(self, bar, index):
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self._settle()

    def pick(self, shelf, name):
        """Clicks the plus of a row of the catalog."""
        (item,) = shelf.list.findItems(name, Qt.MatchFlag.MatchExactly)
        shelf.list.scrollToItem(item)
        QApplication.processEvents()
        row = shelf.list.visualItemRect(item)
        QTest.mouseClick(shelf.list.viewport(), LEFT, pos=QPoint(shelf.list.viewport().width() - 12, row.center().y()))
        self._settle()

    def at(self, point):
        return self.view.to_screen(point).toPoint()

    def click(self, point, modifier=PLAIN):
        QTest.mouseClick(self.view, LEFT, modifier, self.at(point))
        self._settle()

    def point_at(self, point):
        for nearly in (QPoint(1, 0), QPoint(0, 0)):
            QTest.mouseMove(self.view, self.at(point) + nearly)
        self._settle()

    @contextmanager
    def dragging(self, start, end):
        view, a, b = self.view, self.at(start), self.at(end)
        QTest.mousePress(view, LEFT, pos=a)
        for step in range(1, 6):
            QTest.mouseMove(view, a + (b - a) * step / 5)
        QApplication.processEvents()
        try:
            yield
        finally:
            QTest.mouseRelease(view, LEFT, pos=b)
            self._settle()

    def drag(self, start, end):
        with self.dragging(start, end):
            pass

    def wheel(self, point, notches):
        at = QPointF(self.at(point))
        event = QWheelEvent(
            at,
            at,
            QPoint(),
            QPoint(0, 120 * notches),
            Qt.MouseButton.NoButton,
            PLAIN,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(self.view, event)

    @contextmanager
    def answering(self, answer):
        """For a dialog that blocks: types a path into a file dialog, or presses a message box's button."""
        answered = []

        def reply():
            if isinstance(dialog := QApplication.activeModalWidget(), QMessageBox | QFileDialog):
                timer.stop()
                answered.append(dialog)
                if isinstance(dialog, QMessageBox):
                    QTest.mouseClick(dialog.button(answer), LEFT)
                else:
                    field = dialog.findChild(QLineEdit, "fileNameEdit")
                    field.setText(str(answer))
                    QTest.keyClick(field, Key.Key_Return)

        timer = QTimer(interval=10)
        timer.timeout.connect(reply)
        timer.start()
        yield
        timer.stop()
        assert answered, "no dialog came"
        self._settle()

    def _settle(self):
        QApplication.processEvents()
        # With no window manager, nothing gives the focus back after a dialog or a pop-up.
        if not self.top.isActiveWindow():
            self.top.activateWindow()
            self.qtbot.waitUntil(self.top.isActiveWindow)
