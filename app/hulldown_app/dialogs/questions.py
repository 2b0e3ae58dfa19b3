"""Message boxes and file dialogs."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from hulldown_app.widgets.language import tr, words
from hulldown_core.text import Text, folded


def _box(parent: QWidget, icon: QMessageBox.Icon, headline: str, detail: str) -> QMessageBox:
    box = QMessageBox(icon, "Hulldown", f"{headline}\n\n{detail}", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def tell_error(parent: QWidget, headline: str, cause: Text) -> None:
    _box(parent, QMessageBox.Icon.Warning, headline, words(cause)).open()


def tell(parent: QWidget, headline: str, detail: str) -> None:
    _box(parent, QMessageBox.Icon.NoIcon, headline, detail).open()


def confirm(parent: QWidget, headline: str, detail: str) -> bool:
    box = _box(parent, QMessageBox.Icon.Question, headline, detail)
    box.setStandardButtons(QMessageBox.StandardButton.Ok | QMessageBox.StandardButton.Cancel)
    return box.exec() == QMessageBox.StandardButton.Ok


def ask_to_save(parent: QWidget, title: str) -> Literal["save", "discard", "cancel"]:
    box = _box(
        parent,
        QMessageBox.Icon.Question,
        tr("Save the changes to “{title}”?", title=title),
        tr("If not, they will be lost."),
    )
    buttons = QMessageBox.StandardButton
    box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
    box.setDefaultButton(buttons.Save)
    answer = box.exec()
    return "save" if answer == buttons.Save else "discard" if answer == buttons.Discard else "cancel"


def _filter(kind: str, suffixes: Sequence[str]) -> str:
    return f"{kind or tr('Hulldown files')} ({' '.join(f'*.{suffix}' for suffix in suffixes)});;{tr('All files')} (*)"


def ask_to_open(parent: QWidget, kind: str = "", suffixes: Sequence[str] = ("json",)) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, tr("Open"), "", _filter(kind, suffixes))
    return Path(name) if name else None


def ask_for_files(parent: QWidget, kind: str = "", suffixes: Sequence[str] = ("json",)) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, tr("Open"), "", _filter(kind, suffixes))
    return [Path(name) for name in names]


def ask_where(parent: QWidget, caption: str, title: str, suffix: str, beside: Path | None) -> Path | None:
    kind = tr("Hulldown files") if suffix == "json" else suffix.upper()
    dialog = QFileDialog(parent, caption, str(beside.parent) if beside else "", f"{kind} (*.{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that its question about overwriting is about the real name.
    dialog.setDefaultSuffix(suffix)
    stem = re.sub(r"\W+", "-", folded(title).replace("'", "")).strip("-")[:80] or "hulldown"
    dialog.selectFile(f"{stem}.{suffix}")
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
