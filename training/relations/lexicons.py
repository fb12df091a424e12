"""Derive compact facts about predicates from VerbNet, PropBank, FrameNet and NOMLEX-plus in NLTK's data.

    python -m training.relations.lexicons NLTK_DATA

Each word gets its commonest sense. Roles are those of `kgbuild.relations.links`.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import polars as pl

from kgbuild.relations.resources import LEXICONS
from kgbuild.wordnet import wordnet

Entry = tuple[str, str]

_VALENCE = re.compile(r'<pattern total="(\d+)">\s*<valenceUnit GF="(\w*)" PT="([^"]*)" FE="(\w+)"/>')
_NOMINALISATION = re.compile(r'\(NOM :ORTH "([^"]+)".*?:VERB "([^"]+)".*?:NOM-TYPE \(\(([\w-]+)', re.DOTALL)


def levin_classes(corpora: Path) -> Iterator[Entry]:
    """Each verb's top-level class and its VerbNet class, for the commonest WordNet sense that has one."""
    net, ranked = wordnet(), defaultdict(list)
    for path in sorted((corpora / "verbnet").glob("*.xml")):
        number = path.stem.rpartition("-")[2]
        for member in ElementTree.parse(path).iter("MEMBER"):
            verb = member.attrib["name"]
            senses = net.senses(verb.replace("_", " "), "v")
            own = {net.by_sense_key(f"{key.lstrip('?')}::") for key in member.attrib["wn"].split()}
            ranked[verb].append((next((n for n, s in enumerate(senses) if s in own), len(senses)), number))
    for verb, classes in ranked.items():
        number = min(classes)[1]
        yield f"levin {verb}", f"{number.partition('.')[0]} {number}"


def propbank_roles(corpora: Path) -> Iterator[Entry]:
    """The numbered and thematic role of each verb's subject and object."""
    for path in sorted((corpora / "propbank" / "frames").glob("*.xml")):
        for predicate in ElementTree.parse(path).iter("predicate"):
            roles = [
                role for role in predicate.findall("roleset[1]/roles/role") if role.attrib["n"].isdigit()
            ]
            for names, role in zip((["subj", "self"], ["obj"]), roles, strict=False):
                themes = [theme.attrib["vntheta"] for theme in role.findall("vnrole")[:1]]
                for name in names:
                    yield (
                        f"role {predicate.attrib['lemma']} {name}",
                        " ".join([f"A{role.attrib['n']}", *themes]),
                    )


def frames(corpora: Path) -> Iterator[Entry]:
    """The frame that each word most often evokes, and the frame element that each role most often is."""
    folder, commonest = corpora / "framenet_v17", {}
    units = ElementTree.parse(folder / "luIndex.xml").findall("{*}lu")
    for unit in sorted(units, key=lambda unit: int(unit.attrib["numAnnotInstances"])):
        word, _, pos = unit.attrib["name"].rpartition(".")
        if pos in ("v", "n", "a") and re.fullmatch("[a-z]+( [a-z]+)?", word):
            commonest[f"{word.replace(' ', '_')} {'J' if pos == 'a' else pos.upper()}"] = unit.attrib
    for word, unit in commonest.items():
        yield f"frame {word}", unit["frameName"]
        path, elements = folder / "lu" / f"lu{unit['ID']}.xml", defaultdict(Counter)
        text = path.read_text(encoding="utf-8").partition("<FEGroupRealization")[0] if path.exists() else ""
        for count, function, phrase, element in _VALENCE.findall(text):
            roles = {"Ext": ["subj", "self"], "Obj": ["obj"], "Gen": ["poss"]}.get(function, [])
            for role in roles or re.findall(r"^PP\[(\w+)\]", phrase):
                elements[role][element] += int(count)
        for role, counts in elements.items():
            if counts.total() > 1:
                yield f"element {word} {role}", counts.most_common(1)[0][0]


def nominalisations(corpora: Path) -> Iterator[Entry]:
    """The verb that a noun nominalises, and what it names: the act, the subject or the object."""
    text = (corpora / "nombank.1.0" / "NOMLEX-plus-clean.1.0").read_text(encoding="latin-1")
    for entry in re.split(r"\n(?=\()", text):
        if found := _NOMINALISATION.match(entry):
            yield f"nominal {found[1]}", f"{found[2].replace(' ', '_')} {found[3]}"


def write_entries(entries: list[Entry], path: Path) -> None:
    table = pl.DataFrame(entries, schema=["key", "values"], orient="row")
    table.unique("key", keep="first").sort("key").write_parquet(path, compression_level=19)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) / "corpora"
    sources = (levin_classes, propbank_roles, frames, nominalisations)
    write_entries([entry for source in sources for entry in source(folder)], LEXICONS)
