"""The manual, offline: the very pages that are in docs/."""

import re
from pathlib import Path
from typing import Final

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QImage, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import row
from hulldown_app.widgets.language import language, tr

PAGES: Final = ("start", "platoons", "missions", "printing", "sandbox", "sharing", "skirmish", "flick", "files")
PAGES_FOR_CONTRIBUTORS: Final = ("performance", "architecture")
PICTURE_WIDTH: Final = 720

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel and a bundle carry a copy; a checkout has the original.
FOLDER: Final = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parent.parent / "docs"


def page_file(name: str, spoken: str) -> Path:
    translated = FOLDER / spoken / f"{name}.md"
    return translated if translated.exists() else FOLDER / f"{name}.md"


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).strip().replace(" ", "-")


class Manual(QDialog):
    def __init__(self, parent: QWidget, topic: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._files = [page_file(name, language()) for name in PAGES + PAGES_FOR_CONTRIBUTORS]
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setFixedWidth(230)
        self.contents.setAccessibleName(tr("Manual"))
        for file in self._files:
            title = file.read_text("utf-8").partition("\n")[0].lstrip("# ")
            self.contents.addItem(tr("{name} (in English)", name=title) if self._is_foreign(file) else title)
        self.page = QTextBrowser(openLinks=False)
        self.page.document().setDocumentMargin(16)
        self.page.anchorClicked.connect(self.follow)
        self.contents.currentRowChanged.connect(lambda number: self._show(self._files[number]))
        self.contents.setCurrentRow(PAGES.index(topic))
        self.setLayout(row(self.contents, self.page, margin=10, grow=1))
        self.resize(1080, 680)

    @staticmethod
    def _is_foreign(file: Path) -> bool:
        return language() != "en" and file.parent == FOLDER

    def _show(self, file: Path) -> None:
        self._file, document = file, self.page.document()
        text = file.read_text("utf-8")
        document.setMarkdown(text)
        for name in re.findall(r"!\[[^]]*]\(([^)]+)\)", text):
            picture, ratio = QImage(str(file.parent / name)), self.devicePixelRatio()
            picture = picture.scaledToWidth(round(PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        _typeset(document)
        self.page.verticalScrollBar().setValue(0)

    def follow(self, link: QUrl) -> None:
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        name = Path(link.path() or self._file).stem
        self.contents.setCurrentRow([file.stem for file in self._files].index(name))
        document = self.page.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == link.fragment():
                self.page.verticalScrollBar().setValue(round(document.documentLayout().blockBoundingRect(block).top()))


def _typeset(document: QTextDocument) -> None:
    """Qt sets Markdown with no room around headings or in tables."""
    for block in map(document.findBlockByNumber, range(document.blockCount())):
        if (style := block.blockFormat()).headingLevel():
            style.setTopMargin(18 * (block.blockNumber() > 0))
            style.setBottomMargin(8)
            QTextCursor(block).setBlockFormat(style)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            rules = table.format()
            rules.setCellPadding(5)
            rules.setCellSpacing(0)
            rules.setBorder(1)
            rules.setBorderCollapse(True)
            rules.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            rules.setBorderBrush(QColor(theme.shades().line))
            rules.setTopMargin(6)
            rules.setBottomMargin(10)
            table.setFormat(rules)
