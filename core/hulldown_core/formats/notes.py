"""The result of an import: a document, and notes on what was doubtful, guessed or skipped."""

from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.documents import CatalogFile, PlatoonFile
from hulldown_core.text import Message, Text, msg

NoteKind: TypeAlias = Literal["flagged", "guessed", "skipped"]
NOTE_HEADINGS: Final[dict[NoteKind, Message]] = {
    "flagged": msg("Needs a look"),
    "guessed": msg("Guessed"),
    "skipped": msg("Skipped"),
}
LONGEST_EXCERPT: Final = 80


class NameSuggestion(NamedTuple):
    """A tank or a card that a name which was not recognised might mean."""

    id: str
    name: Text


class Note(NamedTuple):
    """One thing that the user should know about an import, and where in the input it arose."""

    kind: NoteKind
    place: Text
    cause: Message
    typed: str = ""  # a name that was not recognised
    suggestions: tuple[NameSuggestion, ...] = ()  # for that name

    @property
    def message(self) -> Message:
        return msg("{place}: {cause}", place=self.place, cause=self.cause) if self.place else self.cause


class Imported(NamedTuple):
    """The document that an import made, with its notes."""

    document: PlatoonFile | CatalogFile
    notes: list[Note]

    def notes_of(self, kind: NoteKind) -> list[Note]:
        return [note for note in self.notes if note.kind == kind]

    @property
    def summary(self) -> Message:
        document = self.document
        if isinstance(document, CatalogFile):
            return msg(
                "A catalog of {tanks} {tanks:tank|tanks}, {cards} {cards:card|cards} and {n} {n:critical|criticals}",
                tanks=len(document.tanks),
                cards=len(document.cards),
                n=len(document.criticals),
            )
        cards = sum(len(entry.cards) for entry in document.tanks)
        return msg("A platoon of {n} {n:tank|tanks} and {cards} {cards:card|cards}", n=len(document.tanks), cards=cards)


def excerpt(text: str) -> str:
    """The text on one line, short enough to quote in a note."""
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_EXCERPT else text[: LONGEST_EXCERPT - 1] + "…"
