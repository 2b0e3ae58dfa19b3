"""Zip files and XML from strangers, read in memory and within limits."""

import zlib
from io import BytesIO
from typing import Final
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from hulldown_core.text import Message, UserError, msg

MOST_BYTES: Final = 20_000_000
MOST_MEMBERS: Final = 1000
MOST_TAGS: Final = 600_000
MOST_DEPTH: Final = 100
TOO_LARGE: Final[Message] = msg(
    "the archive expands to more than {size} MB, {n} files or {tags} tags",
    size=MOST_BYTES // 10**6,
    n=MOST_MEMBERS,
    tags=MOST_TAGS,
)
HAS_ENTITIES: Final[Message] = msg("the XML declares entities, which can be used to exhaust memory, so it is not read")


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzipped(data: bytes) -> dict[str, bytes]:
    """Each member is read only as far as its stated size, so one that lies about that fails its checksum."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > MOST_BYTES or len(members) > MOST_MEMBERS:
                raise UserError(TOO_LARGE)
            if any(
                member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1 for member in members
            ):
                raise UserError(msg("the archive has a password or an unusual compression; unzip it first"))
            found = {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except UserError:
        raise
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError):
        raise UserError(msg("the archive is damaged; it may have been cut off")) from None
    return found


def require_few_tags(data: bytes) -> None:
    if data.count(b"<") > MOST_TAGS:
        raise UserError(msg("the XML has more than {n} tags", n=MOST_TAGS))


def xml_tree(data: bytes) -> Element:
    """With the namespaces taken off its tags."""
    require_few_tags(data)
    try:
        root = fromstring(data.lstrip(b" \t\r\n"))
    except DefusedXmlException:
        raise UserError(HAS_ENTITIES) from None
    except ParseError as error:
        place = msg("line {line}, column {column}", line=error.position[0], column=error.position[1] + 1)
        raise UserError(msg("{place}: the XML is damaged; it may have been cut off", place=place)) from None
    except (LookupError, ValueError):
        raise UserError(msg("the XML is in an encoding that cannot be read; save it as UTF-8")) from None
    level = [root]
    for _ in range(MOST_DEPTH):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise UserError(msg("the XML is nested more than {depth} deep", depth=MOST_DEPTH))
    return root
