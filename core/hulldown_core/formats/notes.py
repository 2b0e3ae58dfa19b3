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
SMALLEST_GROUP: Final = 3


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
    topic: Message | None = None  # what it and others like it are listed under, when there are several
    subject: Text = ""  # how it is named in that list

    @property
    def message(self) -> Message:
        return msg("{place}: {cause}", place=self.place, cause=self.cause) if self.place else self.cause


class NoteGroup(NamedTuple):
    """Notes that say the same of different things, or one note alone."""

    notes: list[Note]

    def message(self, most_named: int | None = None) -> Message:
        first = self.notes[0]
        if len(self.notes) == 1:
            return first.message
        names = [note.subject for note in self.notes[:most_named]]
        if len(names) < len(self.notes):
            names.append("…")
        return msg("{topic} ({n}): {names:;}", topic=first.topic, n=len(self.notes), names=names)


class Imported(NamedTuple):
    """The document that an import made, with its notes."""

    document: PlatoonFile | CatalogFile
    notes: list[Note]

    def notes_of(self, kind: NoteKind) -> list[Note]:
        return [note for note in self.notes if note.kind == kind]

    def groups_of(self, kind: NoteKind) -> list[NoteGroup]:
        """The notes of a kind, with those on one topic gathered where the first of them was."""
        by_topic: dict[object, list[Note]] = {}
        for number, note in enumerate(self.notes_of(kind)):
            by_topic.setdefault(note.topic.template if note.topic else number, []).append(note)
        groups: list[NoteGroup] = []
        for notes in by_topic.values():
            if len(notes) < SMALLEST_GROUP:
                groups += [NoteGroup([note]) for note in notes]
            else:
                groups.append(NoteGroup(notes))
        return groups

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
