"""Zip files and XML from strangers, read in memory and within limits."""

import zlib
from io import BytesIO
from typing import Final
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from hulldown_core.text import Message, UserError, msg

MAX_BYTES: Final = 20_000_000
MAX_MEMBERS: Final = 1000
MAX_TAGS: Final = 600_000
MAX_DEPTH: Final = 100
TOO_LARGE: Final[Message] = msg(
    "the archive expands to more than {size} MB, {n} files or {tags} tags",
    size=MAX_BYTES // 10**6,
    n=MAX_MEMBERS,
    tags=MAX_TAGS,
)
HAS_ENTITIES: Final[Message] = msg("the XML declares entities, which can be used to exhaust memory, so it is not read")
_ENCRYPTED: Final = 1  # a bit of a member's flags


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzipped(data: bytes) -> dict[str, bytes]:
    """Each member is read only as far as its stated size, so one that lies about that fails its checksum."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _require_safe(members)
            return {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except UserError:
        raise
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError):
        raise UserError(msg("the archive is damaged; it may have been cut off")) from None


def _require_safe(members: list[ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MAX_BYTES or len(members) > MAX_MEMBERS:
        raise UserError(TOO_LARGE)
    for member in members:
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & _ENCRYPTED:
            raise UserError(msg("the archive has a password or an unusual compression; unzip it first"))


def xml_weight(data: bytes) -> int:
    """How much of MAX_BYTES some XML uses up: by its size or by its share of MAX_TAGS, whichever is more."""
    return max(len(data), data.count(b"<") * MAX_BYTES // MAX_TAGS)


def require_few_tags(data: bytes) -> None:
    if data.count(b"<") > MAX_TAGS:
        raise UserError(msg("the XML has more than {n} tags", n=MAX_TAGS))


def xml_tree(data: bytes) -> Element:
    """The root element, with the namespaces taken off all tags."""
    require_few_tags(data)
    try:
        root = fromstring(data.lstrip(b" \t\r\n"))
    except DefusedXmlException:
        raise UserError(HAS_ENTITIES) from None
    except ParseError as error:
        line, column = error.position
        place = msg("line {line}, column {column}", line=line, column=column + 1)
        raise UserError(msg("{place}: the XML is damaged; it may have been cut off", place=place)) from None
    except (LookupError, ValueError):
        raise UserError(msg("the XML is in an encoding that cannot be read; save it as UTF-8")) from None
    _strip_namespaces(root)
    return root


def _strip_namespaces(root: Element) -> None:
    """Goes a level at a time, to refuse a tree that is too deep for anything to walk by recursion."""
    level = [root]
    for _ in range(MAX_DEPTH):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise UserError(msg("the XML is nested more than {depth} deep", depth=MAX_DEPTH))
