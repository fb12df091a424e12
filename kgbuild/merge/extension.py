"""Growing an ontology: its vocabulary guides a build, and its subject limits what is added."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from kgbuild.files import StrPath
from kgbuild.guidance import Guidance
from kgbuild.knowledge import IsA, Knowledge, rounded
from kgbuild.merge.matching import Match, linked_senses
from kgbuild.merge.target import Target
from kgbuild.merge.vocabularies import Vocabulary, name_key
from kgbuild.rdf.formats import read_rdf
from kgbuild.rdf.imports import read_imports
from kgbuild.rdf.iris import KGB, OBO
from kgbuild.rdf.outline import Outline
from kgbuild.terms.words import EMPTY_NOUNS
from kgbuild.wordnet import wordnet

_UPPER = EMPTY_NOUNS | {"continuant", "occurrent", "process", "quality", "system", "structure", "intangible"}
_LEAST_SHARE = 0.55  # A majority, and never one kind alone: a few always lie elsewhere in a large ontology.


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
    return {
        node
        for node in outline.kinds
        if name_key(outline.names(node)[0]) not in _UPPER and not node.startswith(f"{OBO.iri}BFO_")
    }


def placed_by_siblings(knowledge: Knowledge, matches: Mapping[str, Match], target: Vocabulary) -> list[IsA]:
    """Edges from learned ids to existing IRIs, where the ontology knows their parent by a longer name.

    A text says "system" where the ontology says "anatomical system". If the kinds of system that both have lie
    under that class, so do the others that WordNet has under the same sense, but not the cooling system.
    """
    net, senses, families = wordnet(), linked_senses(knowledge), defaultdict(list)
    for edge in knowledge.is_a:
        if edge.child in senses and senses.get(edge.parent) in net.ancestors(senses[edge.child]):
            families[edge.parent].append(edge)
    edges = []
    for name in sorted(families.keys() - matches.keys()):
        known = {matches[edge.child].existing for edge in families[name] if edge.child in matches}
        parent, share = _longer_name(
            knowledge.entities[name].label, sorted(known & target.names.keys()), target
        )
        if share >= _LEAST_SHARE:
            for child, _, grounds, _ in families[name]:
                own = grounds._replace(confidence=rounded(grounds.confidence * share), methods=("siblings",))
                edges += [] if child in matches else [IsA(child, parent, own)]
    return edges


def _longer_name(label: str, kinds: list[str], target: Vocabulary) -> tuple[str, float]:
    """The class named after the label that holds most of these kinds, and a cautious share that it holds."""
    votes = Counter(above for node in kinds for above in (node, *target.ancestors(node)))
    named = (
        vote
        for vote in votes.most_common()
        if name_key(target.label(vote[0])).endswith(f" {name_key(label)}")
    )
    parent, count = next(named, ("", 0))
    return parent, count / (len(kinds) + 1)


def _as_in_text(name: str) -> str:
    """Ontologies capitalise common nouns, and a capital would make a name of one."""
    return " ".join(word.lower() if word[1:].islower() else word for word in name.split(" "))
