"""Reading a term's hypernyms off a sentence that defines it, for terms that the ontology knows little of.

A build cannot know that "Rutherford Birchard Hayes (1822–1893)" will be asked for as "Rutherford B. Hayes".
With the question at hand, the sentence is easy to find.
"""

import re
from collections.abc import Collection, Iterator

from kgbuild.explore.names import WORD, bare
from kgbuild.explore.passages import PassageIndex
from kgbuild.knowledge import Evidence, Grounds

METHOD = "defining-sentence"
CONFIDENCE = 0.85  # The share of first answers that were right for titles of wikipedia-3, model-labelled.
_OPENING = 600  # Characters in which a document introduces its subject. Later "X is ..." seldom defines it.
_ASIDE = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])")
_GAP = r"\W+"
_OTHER_NAME = r"(?:[A-ZÀ-Þ]\w*[^\w,]+)"
_REFERS = re.compile(r"^(?:\w+ly )?refers to")


def defined_hypernyms(index: PassageIndex, term: str, known: Collection[str] = ()) -> dict[str, Grounds]:
    """The labels that the best defining sentence gives, unless it is among the `known` sentences."""
    for evidence, predicate in _defining_sentences(index, term)[:3]:
        if evidence.quote in known:
            break
        if labels := list(_predicated(predicate)):
            return dict.fromkeys(labels, Grounds(CONFIDENCE, (METHOD,), 1, (evidence,)))
    return {}


def _defining_sentences(index: PassageIndex, term: str) -> list[tuple[Evidence, str]]:
    """The sentences "TERM is ..." that open a document, best first, each with its words from the verb on."""
    words = WORD.findall(bare(term))
    if not words:
        return []
    pattern, qualifier = _definition_pattern(words), term.removeprefix(bare(term)).strip(" ()")
    found: list[tuple[tuple, Evidence, str]] = []
    for text, source in index.openings([word for word in words if len(word) > 1] or words, _OPENING):
        if match := pattern.match(_ASIDE.sub("", _ASIDE.sub("", text))):
            rank = qualifier not in text, len(WORD.findall(match["name"])), len(found)
            found.append((rank, Evidence(text, source), _REFERS.sub("is", match["predicate"])))
    return [row[1:] for row in sorted(found)]


def _definition_pattern(words: list[str]) -> re.Pattern:
    """A name of several words may come with further given names, and with its initials spelt out."""
    is_name = len(words) > 1 and words[0][0].isupper() and words[-1][0].isupper()
    others = f"{_OTHER_NAME}{{0,3}}" if is_name else ""
    spelt = [f"(?i:{re.escape(word)})" + r"\w*" * (is_name and len(word) == 1) for word in words[:-1]]
    name = others + "".join(word + _GAP + others for word in spelt) + f"(?i:{re.escape(words[-1])})(?:e?s)?"
    return re.compile(
        rf"\W*(?:In [^.]{{1,80}}?, )?(?:(?i:an?|the) )?(?P<name>{name})\W?(?: [IVX]+| [JS]r\.?| [A-Z]{{2,4}})*"
        r"(?:,[^;]{0,160}?,| or [^,;]{1,40}?|,)? "
        r"(?P<predicate>(?:is|are|was|were|(?:\w+ly )?refers to) (?!(?:\w+ )?(?:not|never|no)\b).*)"
    )


def _predicated(predicate: str) -> Iterator[str]:
    """The nouns that "is a ... and ..." gives, as the build's patterns read them."""
    from kgbuild.hyponyms.patterns import find_matches
    from kgbuild.parsing.parser import load_parser
    from kgbuild.terms.labels import singular_label
    from kgbuild.terms.mentions import LOWER, find_mentions
    from kgbuild.terms.words import EMPTY_NOUNS

    parse = load_parser().parse(
        [("Smiths " if predicate.startswith(("are", "were")) else "Smith ") + predicate]
    )
    parents = [match.parent for match in find_matches(parse, find_mentions(parse)) if match.child.head == 0]
    for place, parent in enumerate(parents):
        # A name after "and" mostly belongs to another phrase: "the capital of England and the United Kingdom".
        if parent.key not in EMPTY_NOUNS and (place == 0 or parent.form[0] == LOWER):
            yield singular_label(parent.text, ()) if parent.plural else parent.text
