"""A name in a Spanish sentence needs its article: "golpea al libro", "victoria para los alemanes".

A name is known for a common noun by its first word. Any other is taken for a proper name, such as Rojo 1, and has none.
"""

from typing import Final

ARTICLE_FORMS: Final = ("el", "El", "al", "del")

_MASCULINE: Final = """
abedular abetal acantilado alemán aliado almacén apeadero árbol arroyo aserradero atacante azucarero barranco batallón
bidón bloque bolígrafo borrador bosque bote británico búnker cajón camino campanario campo canadiense canal castillo
cementerio centeno centro cerro claro cobertizo convoy cráter cruce cuaderno cubilete cubo cuchillo cuenco dado
defensor depósito despliegue edificio Eje ejército escombro escuadrón establo estadounidense estanque este estuche
ferrocarril finlandés francés frasco granero grupo hangar hayedo horno huerto humo italiano japonés jarrón ladrillo
lagar lago lapicero lápiz libro matorral mechero molino monasterio monte móvil muelle muro norte objetivo objeto
obstáculo oeste olivar pantano paso pelotón pimentero pinar plato polaco posavasos pozo prado pueblo puente puerto
regimiento remolachar resto río robledal ruso sacapuntas salero sendero seto silo soto soviético sur taco taller tapón
tarro tazón tenedor terraplén territorio trigal trigo túnel vado valle vaso viñedo
"""
_FEMININE: Final = """
abadía alambrada aldea aliseda arboleda arena bandera barricada base botella brigada cabaña caja calle cancela cantera
capilla carretera casa cebada cerca charca chopera ciénaga colina columna compañía copa cresta cruz cuchara dehesa
división ermita escuela estación fábrica ficha fortaleza fuente galleta goma granja grapadora herrería huerta iglesia
isba isla jarra laguna lata libreta loma manzana meta mina moneda muralla nave nieve orilla patrulla piedra pieza pila
pinza pista plaza posada regla roca ruina ruta salida sauceda sección servilleta tapia taza tetera tienda torre
trinchera valla vaquería vela vereda vía viña zanja zona
"""
_STRESSED_A: Final = "agua área"  # feminine, but with "el"
_UNSTRESSED: Final = str.maketrans("áéó", "aeo")
_CONTRACTED: Final = {"al": "a", "del": "de"}


def _plural(noun: str) -> str:
    if noun[-1] in "aeiou":
        return noun + "s"
    # A stress on the last syllable needs its mark no longer: pelotones, but árboles.
    return noun[:-2] + noun[-2].translate(_UNSTRESSED) + noun[-1].replace("z", "c") + "es"


def _nouns(words: str, singular: str, plural: str) -> dict[str, str]:
    found = {noun.lower(): f"{singular} {noun}" for noun in words.split()}
    return {_plural(noun).lower(): f"{plural} {_plural(noun)}" for noun in words.split()} | found


_WITH_ARTICLE: Final = {
    **_nouns(_MASCULINE, "el", "los"),
    **_nouns(_FEMININE, "la", "las"),
    **_nouns(_STRESSED_A, "el", "las"),
}


def with_article(name: str, form: str) -> str:
    """The form is "el", or "El" to start a sentence; "al" and "del" also put the preposition before it."""
    first, space, rest = name.partition(" ")
    if first in ("El", "La", "Los", "Las") and rest[:1].islower():  # "El detonador", but not "El Alamein"
        name = f"{first.lower()} {rest}"
    elif name.isdigit():  # a die's face, or a tank known by its number
        name = f"el {name}"
    elif first.lower() in _WITH_ARTICLE and not rest.startswith("#"):  # as in a side's tank, "Cucharas #1"
        name = _WITH_ARTICLE[first.lower()] + space + rest
    if form in _CONTRACTED:
        return form + name[2:] if name.startswith("el ") else f"{_CONTRACTED[form]} {name}"
    return name[:1].upper() + name[1:] if form == "El" else name
