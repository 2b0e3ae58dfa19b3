"""From a user's bytes to text."""

from typing import Final, NamedTuple

from hulldown_core.text import Message, UserError, msg

CODE_PAGES: Final[dict[str, Message]] = {
    "cp1252": msg("Western European"),
    "cp1250": msg("Central European"),
    "cp1251": msg("Cyrillic"),
}
_UNICODE: Final = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
# chardet has no option to favour an encoding, and on a short text its near ties turn "Cañón" into "Cańón".
_FAVOUR: Final[dict[str | None, float]] = {"cp1252": 1.4}


class Decoded(NamedTuple):
    """Some text, and the encoding that it was read in."""

    text: str
    encoding: str


def decoded(data: bytes, code_page: str | None = None) -> Decoded:
    """It is Unicode or one of the CODE_PAGES: the one given, or else the likeliest."""
    import chardet  # here, so that what reads no user's file does not wait for it

    ranked = chardet.detect_all(
        data,
        include_encodings=[*_UNICODE.split(), *([code_page] if code_page else CODE_PAGES)],
        max_bytes=len(data) + 1,
        ignore_threshold=True,
        no_match_encoding=None,
        compat_names=False,
    )
    best = max(ranked, key=lambda found: found["confidence"] * _FAVOUR.get(found["encoding"], 1))
    encoding = best["encoding"] or ""
    try:
        return Decoded(data.decode(encoding), encoding)
    except (LookupError, UnicodeDecodeError):
        raise UserError(msg("this is not a text file; save it as UTF-8")) from None
