"""Growing an ontology: its vocabulary guides a build, and its subject limits what is added."""

from collections.abc import Mapping

from kgbuild.files import StrPath
from kgbuild.guidance import Guidance
from kgbuild.knowledge import IsA, Knowledge
from kgbuild.merge.matching import Match
from kgbuild.merge.target import Target
from kgbuild.merge.vocabularies import Vocabulary, name_key
from kgbuild.rdf.formats import read_rdf
from kgbuild.rdf.imports import read_imports
from kgbuild.rdf.iris import KGB
from kgbuild.rdf.outline import Outline
from kgbuild.terms.words import EMPTY_NOUNS

_UPPER = EMPTY_NOUNS | {"continuant", "occurrent", "process", "quality", "system", "structure", "intangible"}


def extension_guidance(path: StrPath) -> Guidance:
    """An ontology's names and synonyms as known terms, and its sibling sets as families.

    What earlier merges added is left out, so that extending again learns the same.
    """
    file = read_rdf(path)
    outline = Outline(quad for own in (file, *read_imports(file)[0]) for quad in own.quads)
    vocabulary = Vocabulary.of_existing(outline, without={node for node, _ in outline.pairs(KGB.mergedFrom)})
    guidance = Guidance()
    for node in vocabulary.names:
        guidance.known += map(_as_in_text, vocabulary.spellings(node))
        if members := [name for child in vocabulary.children[node] for name in vocabulary.spellings(child)]:
            guidance.families.setdefault(_as_in_text(vocabulary.label(node)), []).extend(
                map(_as_in_text, members)
            )
    guidance.known = list(dict.fromkeys(guidance.known))
    return guidance


def subject_of(target: Target) -> set[str]:
    """The entities that say what the ontology is about. Anything at all lies under its upper classes."""
    outline = target.outline
    return {node for node in outline.kinds if name_key(outline.names(node)[0]) not in _UPPER}


def placed_closer(knowledge: Knowledge, matches: Mapping[str, Match], target: Target) -> list[IsA]:
    return []


def _as_in_text(name: str) -> str:
    """Ontologies capitalise common nouns, and a capital would make a name of one."""
    return " ".join(word.lower() if word[1:].islower() else word for word in name.split(" "))
