"""What comes along with a list that is copied from a chat or an email."""

import re
from typing import Final

from hulldown_core.formats.text_list.line_patterns import ListLine
from hulldown_core.text import folded

_SENT_AT: Final = re.compile(r".{1,40} (?:[—–-] |\[).{0,24}\d:\d\d(?: ?[AP]M)?\]?")  # "Ana — Today at 18:02"
_MAIL_HEADER: Final = re.compile(r"(?:From|To|Cc|Sent|Date|Subject|De|Para|Enviado(?: el)?|Fecha|Asunto): .*")
_STRUCK_OUT: Final = re.compile(r"[\s*•-]*(~~?)[^~\s](?:[^~]*[^~\s])?\1\s*")
_COURTESY: Final = re.compile(
    r"(?:hi|hello|hey|dear|hola|buenas|buenos dias)\b(?:.*[,!]| all| everyone| guys| a todos|$)"
    r"|(?:cheers|thanks|thank you|(?:best |kind )?regards|gracias|saludos|un (?:saludo|abrazo))(?:.*[,!.]|$)"
    r"|(?:sent from|enviado desde|(?:here.?s|here is|this is) my|(?:esta es|aqui va|os paso) mi)\b"
    r"|(?:ok|okay|vale|lol|(?:ja|ha){2,})\W*$"
)


def is_no_part_of_a_list(line: ListLine) -> bool:
    """Even if it names a tank."""
    return any(pattern.fullmatch(line.raw) for pattern in (_SENT_AT, _MAIL_HEADER, _STRUCK_OUT))


def is_a_courtesy(line: ListLine) -> bool:
    """A greeting, a farewell or a nod."""
    return bool(_COURTESY.match(folded(line.words).lstrip("¡")))
