"""Answering definition questions (Pantel and Ravichandran 2004, section 4.4)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from kgbuild.errors import KgbuildError
from kgbuild.explore.atlas import Atlas, atlas_of, pending_reviews
from kgbuild.explore.definitions import defined_hypernyms
from kgbuild.explore.doubts import read_doubts
from kgbuild.explore.excerpt import excerpt, labelled
from kgbuild.explore.names import Names, bare, fold, spellings
from kgbuild.explore.passages import open_index
from kgbuild.explore.wording import describe_sense, load_wordnet, plain_words, verb
from kgbuild.knowledge import Entity, Evidence, Fact, Grounds, IsA, rounded
from kgbuild.reviews.table import IS_A

if TYPE_CHECKING:
    from kgbuild.ontology import Ontology

_QUESTION = re.compile(
    r"(?:(?:who|what)(?:['’]s|\s+(?:is|are|was|were)(?:\s+meant by)?|\s+do(?:es)?)|define|explain|tell me about)"
    r"\s+(.+?)(?:\s+mean)?",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^(?:an?|the)\s+", re.IGNORECASE)
_SURE = 0.9  # A term without a parent this sure is also looked up in the passages.
_SUGGESTIONS = 5
_SHOWN = 12
COLUMNS = ("part", "subject", "relation", "object", "confidence", "methods", "sentence", "source")


class Statement(NamedTuple):
    """A statement by its labels. An id is empty for a term that is no entity."""

    subject: str
    relation: str
    object: str
    confidence: float
    methods: tuple[str, ...] = ()
    support: int = 0
    evidence: tuple[Evidence, ...] = ()
    subject_id: str = ""
    object_id: str = ""
    doubtful: bool = False


@dataclass
class Explanation:
    """What an ontology says of a term. Printing it gives a summary, and `rows` gives it all.

    `hypernyms` are ranked: the term's own parents, then those further up. `doubtful` ones, which the ontology
    leaves out, come from the workspace, for a term with no sure parent.
    `sense` is the WordNet sense, or the nearest above.
    """

    label: str
    id: str = ""
    iri: str = ""
    entity: Entity | None = None
    hypernyms: list[Statement] = field(default_factory=list)
    path: list[Statement] = field(default_factory=list)
    kinds: list[Statement] = field(default_factory=list)
    siblings: list[Statement] = field(default_factory=list)
    facts: list[Statement] = field(default_factory=list)
    constraints: list[Statement] = field(default_factory=list)
    sense: Statement | None = None
    namesakes: list[str] = field(default_factory=list)

    def rows(self) -> Iterator[tuple]:
        """A row of `COLUMNS` for each sentence of each statement."""
        parts = {"hypernym": self.hypernyms, "path": self.path, "kind": self.kinds, "sibling": self.siblings}
        parts |= {
            "fact": self.facts,
            "constraint": self.constraints,
            "sense": [self.sense] if self.sense else [],
        }
        for part, statements in parts.items():
            for statement in statements:
                for evidence in statement.evidence or [("", "")]:
                    yield (
                        "candidate" if statement.doubtful else part,
                        *statement[:4],
                        " ".join(statement.methods),
                        *evidence,
                    )

    def __str__(self) -> str:
        lines = [self.label]
        if self.entity:
            variants = ", ".join(self.entity.alt_labels)
            lines += [
                f"  {text}" for text in (variants and f"Also: {variants}", self.entity.definition) if text
            ]
        lines += _section("Is a", self.hypernyms, "{0.object}", quotes=2)
        if self.path:
            steps = (f" > {step.object} ({step.confidence:.2f})" for step in self.path)
            lines += ["", "Path to the top", f"  {self.label}{''.join(steps)}"]
        lines += _section("Kinds", self.kinds, "{0.subject}")
        lines += _section("Siblings", self.siblings, "{0.subject} ({0.object})", quotes=0)
        lines += _section("Facts", self.facts, "{0.subject} {0.relation} {0.object}")
        lines += _section("Constraints", self.constraints, "{0.object}", quotes=0)
        lines += _section(
            "WordNet", [self.sense] if self.sense else [], "{0.relation} {0.object_id}: {0.object}"
        )
        if self.namesakes:
            lines += ["", f"See also: {', '.join(self.namesakes)}"]
        return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line) for line in lines)

    def _repr_pretty_(self, printer: object, _: bool) -> None:
        printer.text(str(self))  # type: ignore[attr-defined]


def explain(ontology: Ontology, term: str) -> Explanation:
    """What the ontology says of a term, given by its label, its IRI, or a question: "Who is Aaron Copland?".

    Reviews beside the ontology count. Raises KgbuildError, with suggestions, for a term that it lacks.
    """
    if "knowledge" in vars(ontology) or pending_reviews(ontology):
        atlas = atlas_of(ontology)
        names = atlas.names
    else:
        with ThreadPoolExecutor(1) as aside:  # The store loads without Python's lock.
            aside.submit(load_wordnet)
            names = Names(labelled(ontology.store))
        atlas = Atlas(excerpt(ontology.store, [*find_term(names, term), *names.entities.keys() & {term}]))
    local = term.removeprefix(atlas.knowledge.header.namespace)
    found = [local] if ":" in term and local in atlas.entities else find_term(atlas.names, term)
    if found:
        explanation = explain_entity(atlas, found[0])
        explanation.namesakes = [atlas.label(other) for other in found[1:]]
    else:
        explanation = Explanation(readings(term)[-1])
    if all(statement.confidence < _SURE for statement in explanation.hypernyms):
        with suppress(KgbuildError):  # Without the workspace, the ontology's own answers stand.
            _add_unsure(explanation, ontology, atlas, readings(term)[-1])
    if not (found or explanation.hypernyms):
        raise unknown_term(names, explanation.label)
    return explanation


def _add_unsure(explanation: Explanation, ontology: Ontology, atlas: Atlas, asked: str) -> None:
    """Add the hypernyms of a defining sentence, and if there are still none, the doubtful candidates."""
    from kgbuild.reviews.queue import open_doubts, outstanding

    reviews, own = pending_reviews(ontology), explanation.hypernyms
    quotes = {evidence.quote for statement in own for evidence in statement.evidence}
    defined = defined_hypernyms(open_index(ontology), asked, quotes)
    statements = [
        Statement(explanation.label, IS_A, label, *grounds)._replace(subject_id=explanation.id, doubtful=True)
        for label, grounds in defined.items()
        if label not in (statement.object for statement in own)
    ]
    explanation.hypernyms = [*outstanding(atlas, statements, reviews), *own]
    if not own and (doubts := read_doubts(ontology)) is not None:
        candidates = open_doubts(atlas, doubts, explanation.label, reviews)
        explanation.hypernyms += [s for s in candidates if s.relation == IS_A and s.object not in defined]


def unknown_term(names: Names, term: str) -> KgbuildError:
    close = [names.entities[name].label for name in names.suggest(term, _SUGGESTIONS)]
    hint = f"Did you mean: {', '.join(close)}?" if close else "Try `kgbuild search` for passages about it."
    return KgbuildError(f"The ontology has no term {term!r}. {hint}")


def readings(text: str) -> list[str]:
    """What could be the term in a question, the most literal first.

    >>> readings("What is the Kama Sutra?")[-2:]
    ['the Kama Sutra', 'Kama Sutra']
    """
    text = " ".join(text.split())
    question = _QUESTION.fullmatch(text.rstrip("?.! "))
    asked = (question[1] if question else text.rstrip("? ")).strip("\"“”'‘’")
    return list(dict.fromkeys([text, asked, _ARTICLE.sub("", asked)]))


def find_term(names: Names, text: str) -> list[str]:
    """The entities that a term or a definition question may be about, the likeliest first."""
    options = readings(text)
    quick = (names.find(option, irregular=False) for option in options)
    if found := next(filter(None, quick), None):
        return found
    # The ontology may know "Queen (band)" as "Queen", but "Jaws (film)" is no plural.
    word = bare(options[-1])
    return [
        name
        for name in names.find(word)
        if word == options[-1] or fold(word) in map(fold, spellings(names.entities[name]))
    ]


def explain_entity(atlas: Atlas, name: str, least: float = 0, limit: int | None = None) -> Explanation:
    """Only statements with the `least` confidence count. `limit` cuts the kinds, siblings and facts short."""
    entity = atlas.entities[name]
    own = _ranked(atlas, name, least)
    farther = atlas.ancestors(name, least)
    hypernyms = [state(atlas, edge) for edge in own] + [
        state(atlas, IsA(name, above, Grounds(rounded(farther[above]), ("chain",))))
        for above in sorted(farther.keys() - {edge.parent for edge in own}, key=lambda a: (-farther[a], a))
    ]
    siblings = {
        edge.child: edge
        for parent in reversed(own)
        if not parent.implied
        for edge in atlas.children[parent.parent]
        if edge.child != name and not edge.implied
    }

    def listed(statements: list) -> list[Statement]:
        sure = [statement for statement in statements if statement.grounds.confidence >= least]
        sure.sort(key=lambda s: (-s.grounds.confidence, -s.grounds.support, s[0], s[1], s[2]))
        return [state(atlas, statement) for statement in sure[:limit]]

    constraints = [
        Statement(entity.label, rule.kind, plain_words(atlas, rule), *rule.grounds, name)
        for rule in sorted(atlas.restrictions.get(name, ()))
        if rule.grounds.confidence >= least
    ]
    return Explanation(
        entity.label,
        name,
        atlas.knowledge.iri(name),
        entity,
        hypernyms,
        _path(atlas, name, least),
        listed(atlas.children.get(name, [])),
        listed(list(siblings.values())),
        listed(atlas.facts.get(name, [])),
        constraints,
        _sense(atlas, name),
    )


def state(atlas: Atlas, statement: IsA | Fact) -> Statement:
    if isinstance(statement, IsA):
        subject, relation, target = statement.child, IS_A, statement.parent
    else:
        subject, name, target, _ = statement
        relation = verb(atlas.properties.get(name, name))
    confidence, methods, support, evidence = statement.grounds
    definition = atlas.entities[subject].definition
    sentences = sorted(evidence, key=lambda one: (one.quote != definition, len(one.quote), one))
    grounds = confidence, tuple(sorted(methods)), support, tuple(sentences)
    return Statement(atlas.label(subject), relation, atlas.label(target), *grounds, subject, target)


def _ranked(atlas: Atlas, name: str, least: float) -> list[IsA]:
    """The entity's own edges: what the user or the corpus says comes before what words and WordNet suggest."""

    def rank(edge: IsA) -> tuple:
        confidence, methods, support, _ = edge.grounds
        return confidence < 1, "pattern" not in methods, -confidence, -support, edge.implied, edge.parent

    return sorted((e for e in atlas.parents.get(name, ()) if e.grounds.confidence >= least), key=rank)


def _path(atlas: Atlas, name: str, least: float) -> list[Statement]:
    steps, seen = [], {name}
    while edges := [edge for edge in _ranked(atlas, name, least) if edge.parent not in seen]:
        edge = min(edges, key=lambda edge: edge.implied)
        steps.append(state(atlas, edge))
        name = edge.parent
        seen.add(name)
    return steps


def _sense(atlas: Atlas, name: str) -> Statement | None:
    link = atlas.links.get(name)
    if link is None:
        return None
    sense = describe_sense(link.synset)
    relation = "is" if link.close else "is under"
    return Statement(atlas.label(name), relation, str(sense), *link.grounds, name, link.synset)


def _section(title: str, statements: list[Statement], template: str, quotes: int = 1) -> Iterator[str]:
    if statements:
        yield from ("", title)
    for statement in statements[:_SHOWN]:
        doubt = "  (from the text; not in the ontology)" if statement.doubtful else ""
        yield f"  {statement.confidence:.2f}  {template.format(statement)}{doubt}"
        yield from (f"        “{quote}” [{source}]" for quote, source in statement.evidence[:quotes])
    if len(statements) > _SHOWN:
        yield f"  and {len(statements) - _SHOWN} more"
