"""Countries that people add tanks for, beside the bundled nations."""

import re
from functools import lru_cache
from typing import Final

from hulldown_core.formats.name_index import name_key

# Each by its names and its people's, in English and Spanish, with no spaces or accents.
_COUNTRIES: Final = {
    "australia": r"australia(n[oa]?s?)?",
    "austria": r"austria(ns?|c[oa]s?)?",
    "belgium": r"belgi(um|ans?|ca)|belgas?",
    "brazil": r"bra[sz]il(ians?|en[oa]s?)?",
    "bulgaria": r"bulgar(ia(ns?)?|[oa]s?)",
    "canada": r"canad(a|ians?|ienses?)",
    "china": r"chin(ese|[oa]s?)",
    "croatia": r"croa(tia(ns?)?|cia|tas?)",
    "czechoslovakia": r"czech(s|oslovak(ia)?)?|chec(oslovaquia|[oa]s?)",
    "denmark": r"denmark|danish|dinamarca|danes(es)?",
    "egypt": r"egypt(ians?)?|egip(to|ci[oa]s?)",
    "finland": r"fin(land(ia|es(es)?)?|nish|ns)",
    "france": r"(free)?french|franc(e|ia|es(es|as?)?)",
    "greece": r"gree(ce|ks?)|grecia|grieg[oa]s?",
    "hungary": r"hung(ary|arians?|ria|ar[oa]s?)",
    "india": r"india(ns?)?",
    "israel": r"israel(is?|ies)?",
    "italy": r"ital(y|ia|ian[oa]?s?)",
    "japan": r"jap(an(ese)?|on(es(es|as?)?)?)",
    "netherlands": r"netherlands|dutch|holl?and(a|es(es)?)?|paisesbajos",
    "new zealand": r"newzealand(ers)?|nuevazelanda",
    "norway": r"norw(ay|egians?)|norueg[oa]s?",
    "poland": r"pol(and|ish|es|onia|ac[oa]s?)",
    "portugal": r"portug(al|uese|ues(es)?)",
    "romania": r"r[ou]man(ia(ns?)?)|ruman[oa]s?",
    "slovakia": r"slovak(s|ia)?|eslova(quia|c[oa]s?)",
    "south africa": r"southafrica(ns?)?|sudafrica",
    "spain": r"spain|spanish|espan(a|ol(es|as?)?)",
    "sweden": r"swed(en|ish|es)|suec(ia|[oa]s?)",
    "switzerland": r"switzerland|swiss|suiz[oa]s?",
    "turkey": r"turk(ey|ish|s)|turquia|turc[oa]s?",
    "yugoslavia": r"yugoslav(s|ia|[oa]s?)?",
}


@lru_cache(maxsize=1024)
def country_named(name: str) -> str | None:
    """The same for "Italy", "Italian" and "Italia"."""
    key = name_key(name)
    return next((country for country, pattern in _COUNTRIES.items() if re.fullmatch(pattern, key)), None)
