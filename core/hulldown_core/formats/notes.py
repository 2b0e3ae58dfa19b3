"""What an import has to say for itself."""

from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.documents import CatalogFile, PlatoonFile
from hulldown_core.text import Message, Text, msg

Kind: TypeAlias = Literal["flagged", "guessed", "skipped"]
HEADINGS: Final[dict[Kind, Message]] = {
    "flagged": msg("Needs a look"),
    "guessed": msg("Guessed"),
    "skipped": msg("Skipped"),
}


class Note(NamedTuple):
    """For a name that was not recognised, `typed` is the name, and `offers` the ids and names that it might mean."""

    kind: Kind
    place: Text
    cause: Message
    typed: str = ""
    offers: tuple[tuple[str, Text], ...] = ()

    @property
    def words(self) -> Message:
        return msg("{place}: {cause}", place=self.place, cause=self.cause) if self.place else self.cause


class Imported(NamedTuple):
    document: PlatoonFile | CatalogFile
    notes: list[Note]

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
    text = " ".join(text.split())
    return text if len(text) <= 80 else text[:79] + "…"
