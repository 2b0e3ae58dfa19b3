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
from hulldown_core.formats.importer import SUFFIXES, InputFile, import_document
from hulldown_core.formats.notes import Imported
from hulldown_core.text import UserError

TYPING_PAUSE = 250  # ms after the last key
MAX_FILES_LISTED = 8


class ImportDialog(QDialog):
    """Reads a typed list or some files, and previews the result. Once it is accepted, `imported` holds that."""

    def __init__(self, parent: QWidget, base: Catalog, text: str = "", paths: Sequence[Path] = ()) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self._base = base
        self._paths = list(paths)
        self._answers: dict[str, str] = {}  # the id that the user chose for each doubtful name
        self._unfolded: set[str] = set()
        self.imported: Imported | None = None
        self.job = Job(self)

        self.text = QPlainTextEdit(text, tabChangesFocus=True)
        self.text.setAcceptDrops(False)
        self.text.setAccessibleName(tr("A list"))
        self.text.setPlaceholderText(tr("Able Platoon, US, 60 points\n2x Sherman 75\nM10 with Tool Kit"))
        self.text.textChanged.connect(self._on_text_changed)
        self._typing_timer = QTimer(self, singleShot=True, interval=TYPING_PAUSE)
        self._typing_timer.timeout.connect(self._read)
        self._file_list = Placeholder()
        self._preview = Placeholder()
        self._import_button = button(tr("Import"), lambda: None, "primary")
        self._lay_out()
        self._read()

    def _lay_out(self) -> None:
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self._import_button, QDialogButtonBox.ButtonRole.AcceptRole)
        left = column(
            label(tr("Paste or type a list"), "heading"),
            self.text,
            label(tr("Or bring files"), "heading"),
            label(
                tr("A list or a roster, from BattleScribe or New Recruit too; or spreadsheets and catalogues."),
                "muted",
                wrap=True,
            ),
            self._file_list,
            row(button(tr("Add files…"), self._browse), STRETCH),
            grow=1,
        )
        preview_pane = scrolling(frame(column(self._preview, STRETCH, margin=10)))
        right = column(preview_pane, ProgressBar(self.job, self._show_cancelled))
        body = row(frame(left, width=340), right, spacing=14, grow=1)
        self.setLayout(column(body, buttons, margin=14, grow=0))
        self.resize(1040, 640)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_paths(event.mimeData()):
            self._set_paths([*self._paths, *paths])
        else:
            self.text.setPlainText(event.mimeData().text())

    def _browse(self) -> None:
        if paths := ask_for_files(self, tr("Lists, spreadsheets and catalogues"), (*SUFFIXES, "json")):
            self._set_paths([*self._paths, *paths])

    def _set_paths(self, paths: list[Path]) -> None:
        self._paths = list(dict.fromkeys(paths))
        self._read()

    def _remove_path(self, path: Path) -> None:
        self._set_paths([other for other in self._paths if other != path])

    def _on_text_changed(self) -> None:
        self._paths = []
        self._import_button.setEnabled(False)
        self.job.cancel()
        self._typing_timer.start()

    def _answer(self, typed: str, id_: str) -> None:
        self._answers[typed] = id_
        self._read()

    def _read(self) -> None:
        """Starts a job to import the files, or with none, the text."""
        # The job works on copies, since the user may change these while it runs.
        paths = list(self._paths)
        text = self.text.toPlainText()
        answers = dict(self._answers)

        self._typing_timer.stop()
        self._list_files()
        self.imported = None
        self._import_button.setEnabled(False)
        if not (paths or text.strip()):
            self.job.cancel()
            hint = tr("What is read, guessed and skipped will be shown here before anything is imported.")
            self._preview.hold(column(label(hint, "muted", wrap=True)))
            return

        def work(progress: Progress) -> Imported | UserError:
            try:
                files = [InputFile(path.name, read_bytes(path)) for path in paths]
                if not files:
                    files = [InputFile("", text.encode(errors="replace"))]
                return import_document(files, self._base, answers, progress)
            except UserError as error:
                return error

        self.job.start(work, self._show_result)

    def _list_files(self) -> None:
        lines = column(spacing=0)
        for path in self._paths[:MAX_FILES_LISTED]:
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 280)
            remove = button("✕", partial(self._remove_path, path), "quiet", tr("Remove"))
            lines.addLayout(row(label(name), remove, grow=0))
        if unlisted := self._paths[MAX_FILES_LISTED:]:
            lines.addWidget(label(tr("and {n} more", n=len(unlisted)), "muted"))
        self._file_list.hold(lines)
        self.text.setEnabled(not self._paths)

    def _show_result(self, result: Imported | UserError) -> None:
        if isinstance(result, UserError):
            cause = label(tr("{effect:cap}.", effect=result.message), "error", wrap=True)
            self._preview.hold(column(label(tr("This cannot be imported"), "title"), cause))
        else:
            self.imported = result
            self._import_button.setEnabled(True)
            self._preview.hold(preview(result, self._base, self._answer, self._unfolded))

    def _show_cancelled(self) -> None:
        self._preview.hold(column(label(tr("Cancelled."), "muted")))
