"""Readable names for IRIs, made from labels and never from counters."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Hashable, Mapping
from typing import TypeVar

from kgbuild.knowledge import Entity

Key = TypeVar("Key", bound=Hashable)

_SPELT_OUT = str.maketrans({"+": " plus ", "#": " sharp ", "&": " and ", "'": "", "’": "", "ß": "ss"})
_QUALIFIED = re.compile(r"(.+) \((.+)\)")
_WORD = re.compile(r"[A-Za-z0-9]+")


def local_name(label: str) -> str:
    """
    >>> local_name("sickle cell anemia"), local_name("C++"), local_name("orange (fruit)")
    ('SickleCellAnemia', 'CPlusPlus', 'Orange_fruit')
    """
    if qualified := _QUALIFIED.fullmatch(label):
        qualifier = local_name(qualified[2])
        return f"{local_name(qualified[1])}_{qualifier[0].lower()}{qualifier[1:]}"
    if not label.isascii():
        label = "".join(map(_in_ascii, unicodedata.normalize("NFKD", label.translate(_SPELT_OUT))))
    name = "".join(word[0].upper() + word[1:] for word in _WORD.findall(label.translate(_SPELT_OUT)))
    return name or f"Term_{_digest(label)}"


def name_entities(entities: Mapping[Key, Entity], taken: Container[str] = ()) -> dict[Key, str]:
    """A different local name for each entity, none of them `taken`. Labels must be unique.

    Of those that want one name, a class gets it before an individual, and then the plainest label.
    """
    rivals = defaultdict(list)
    for key, entity in entities.items():
        rivals[local_name(entity.label)].append(key)
    names = {}
    for name, keys in rivals.items():
        used = set()
        for key in sorted(keys, key=lambda key: (entities[key].individual, entities[key].label.swapcase())):
            entity = entities[key]
            options = [
                name,
                *([f"{name}_name"] if entity.individual else []),
                f"{name}_{_digest(entity.label)}",
            ]
            free = (o for o in options if o not in used and o not in taken and (o == name or o not in rivals))
            names[key] = next(free, options[-1] + "_")
            used.add(names[key])
    return names


def _in_ascii(character: str) -> str:
    """Latin letters lose their marks, and Greek ones are spelt out."""
    letter = re.match(r"(GREEK|LATIN) (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, ""))
    if character.isascii() or not letter:
        return "" if unicodedata.combining(character) else character
    return f" {letter[3].lower()} " if letter[1] == "GREEK" else letter[3].lower()


def _digest(label: str) -> str:
    return hashlib.blake2b(label.encode(), digest_size=4).hexdigest()
