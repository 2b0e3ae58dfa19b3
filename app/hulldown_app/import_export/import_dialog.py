"""The import dialog: what goes in on the left, and what would come of it on the right."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.dialogs.questions import ask_for_files, dropped_paths
from hulldown_app.import_export.import_preview import preview
from hulldown_app.jobs import Job, Progress
from hulldown_app.widgets.controls import (
    STRETCH,
    Placeholder,
    button,
    column,
    dialog_buttons,
    frame,
    label,
    row,
    scrolling,
)
from hulldown_app.widgets.language import tr
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import read_bytes
from hulldown_core.formats.importer import SUFFIXES, InputFile, imported
from hulldown_core.formats.notes import Imported
from hulldown_core.text import UserError

PAUSE = 250  # ms after the last key


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, base: Catalog, text: str = "", paths: Sequence[Path] = ()) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self._base, self._paths = base, list(paths)
        self._meant: dict[str, str] = {}
        self.found: Imported | None = None
        self.job = Job(self)
        self.text = QPlainTextEdit(text, tabChangesFocus=True)
        self.text.setAcceptDrops(False)
        self.text.setAccessibleName(tr("A list"))
        self.text.setPlaceholderText(tr("Able Platoon, US, 50 points\n2x Sherman 75\nM10 with Tool Kit"))
        self._typing = QTimer(self, singleShot=True, interval=PAUSE)
        self._typing.timeout.connect(self._read)
        self.text.textChanged.connect(self._typed)
        self._files, self._preview = Placeholder(), Placeholder()
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Cancel)
        self._import = button(tr("Import"), lambda: None, "primary")
        buttons.addButton(self._import, QDialogButtonBox.ButtonRole.AcceptRole)
        left = column(
            label(tr("Paste or type a list"), "heading"),
            self.text,
            label(tr("Or bring files"), "heading"),
            label(tr("A text list, spreadsheets (CSV, TSV, xlsx) or BattleScribe catalogues."), "muted", wrap=True),
            self._files,
            row(button(tr("Add files…"), self._browse), STRETCH),
            grow=1,
        )
        right = column(
            scrolling(frame(column(self._preview, STRETCH, margin=10))), ProgressBar(self.job, self._stopped)
        )
        self.setLayout(column(row(frame(left, width=340), right, spacing=14, grow=1), buttons, margin=14, grow=0))
        self.resize(1040, 640)
        self._read()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_paths(event.mimeData()):
            self._use([*self._paths, *paths])
        else:
            self.text.setPlainText(event.mimeData().text())

    def _browse(self) -> None:
        if paths := ask_for_files(self, tr("Lists, spreadsheets and catalogues"), SUFFIXES):
            self._use([*self._paths, *paths])

    def _use(self, paths: list[Path]) -> None:
        self._paths = list(dict.fromkeys(paths))
        self._read()

    def _typed(self) -> None:
        self._paths = []
        self._import.setEnabled(False)
        self.job.cancel()
        self._typing.start()

    def _choose(self, typed: str, id_: str) -> None:
        self._meant[typed] = id_
        self._read()

    def _stopped(self) -> None:
        self._preview.hold(column(label(tr("Cancelled."), "muted")))

    def _read(self) -> None:
        paths, text, meant = list(self._paths), self.text.toPlainText(), dict(self._meant)
        self._typing.stop()
        self._list_files()
        self.found = None
        self._import.setEnabled(False)
        if not (paths or text.strip()):
            self.job.cancel()
            hint = tr("What is read, guessed and skipped will be shown here before anything is imported.")
            self._preview.hold(column(label(hint, "muted", wrap=True)))
            return

        def work(progress: Progress) -> Imported | UserError:
            try:
                parcels = [InputFile(path.name, read_bytes(path)) for path in paths]
                return imported(parcels or [InputFile("", text.encode(errors="replace"))], self._base, meant, progress)
            except UserError as error:
                return error

        self.job.start(work, self._show)

    def _list_files(self) -> None:
        lines = []
        for path in self._paths[:8]:
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 280)
            without = partial(self._use, [other for other in self._paths if other != path])
            lines.append(row(label(name), button("✕", without, "quiet", tr("Remove")), grow=0))
        more = [label(tr("and {n} more", n=len(self._paths) - 8), "muted")] * (len(self._paths) > 8)
        self._files.hold(column(*lines, *more, spacing=0))
        self.text.setEnabled(not self._paths)

    def _show(self, found: Imported | UserError) -> None:
        if isinstance(found, UserError):
            cause = label(tr("{effect:cap}.", effect=found.message), "error", wrap=True)
            self._preview.hold(column(label(tr("This cannot be imported"), "title"), cause))
        else:
            self.found = found
            self._import.setEnabled(True)
            self._preview.hold(preview(found, self._base, self._choose))
