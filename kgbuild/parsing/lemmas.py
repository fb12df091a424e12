"""Base forms, by a look-up per word type."""

import re
from functools import cache, lru_cache

from kgbuild.wordnet import wordnet

_POS = {"NNS": "n", "JJR": "a", "JJS": "a"} | dict.fromkeys(["VBD", "VBG", "VBN", "VBP", "VBZ"], "v")
_ENDINGS = {
    "n": [("s", ""), ("ies", "y"), ("ses", "sis"), ("men", "man"), ("ae", "a"), ("i", "us")]
    + [(f"{stem}es", stem) for stem in ("s", "x", "z", "o", "ch", "sh")],
    "v": [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
}
_CLITICS = {"'s": "be", "’s": "be", "'re": "be", "’re": "be", "'ve": "have", "’ve": "have"}
_REGULAR_PLURALS = [
    (re.compile(r"(?<=[^aeiou])ies$"), "y"),
    (re.compile(r"(?<=ss|sh|ch)es$|(?<=x)es$"), ""),
    (re.compile(r"(?<=\w[^siu])s$"), ""),
    (re.compile(r"(?<=\w{3})(?<!ce|id|in)ae$"), "a"),  # But not the names of families, such as Felidae.
]


@lru_cache(maxsize=1 << 18)
def lemma(word: str, tag: str) -> str:
    """The base form of a lower-case word with a Penn Treebank tag.

    >>> lemma("viruses", "NNS"), lemma("measles", "NNS"), lemma("grew", "VBD")
    ('virus', 'measles', 'grow')
    """
    pos = _POS.get(tag)
    if pos is None:
        return word
    if pos == "n":
        return singular(word)
    if word in _CLITICS:
        return _CLITICS[word]
    if tag == "VBP" and wordnet().has(word, pos):
        return word
    return next(iter(_known_bases(word, pos)), word)


@lru_cache(maxsize=1 << 16)
def singular(word: str) -> str:
    """The singular of a lower-case noun. A noun that only looks plural stays as it is."""
    net = wordnet()
    bases = _known_bases(word, "n")
    if word.endswith("a") and {*net.senses(word)} & {*net.senses(f"{word[:-1]}um")}:
        bases = [f"{word[:-1]}um"]
    if bases:
        base = max(bases, key=lambda base: sum(net.counts(base)))
        # "Species" and "specie" are both nouns: the one in commoner use is meant. Irregular plurals that
        # WordNet lists as nouns of their own ("bacteria") still fold.
        own_word = word.endswith("s") and net.has(word) and sum(net.counts(word)) > sum(net.counts(base))
        return word if own_word or word in ("data", "people") else base
    if not net.has(word):
        for ending, replacement in _REGULAR_PLURALS:
            if ending.search(word):
                return ending.sub(replacement, word)
    return word


@lru_cache(maxsize=1 << 16)
def looks_plural(word: str) -> bool:
    """Whether a lower-case noun is a plural whatever its tag says: "flagella", "larvae", "bacteria"."""
    net, base = wordnet(), singular(word)
    if base == word or not (net.has(base) or word.endswith("ae")):
        return False
    return not net.has(word) or (not word.endswith("s") and net.senses(word)[0] in net.senses(base))


def _known_bases(word: str, pos: str) -> list[str]:
    bases = (word.removesuffix(ending) + base for ending, base in _ENDINGS[pos] if word.endswith(ending))
    regular = [base for base in bases if wordnet().has(base, pos) and not word.endswith("ss")]
    irregular = _exceptions(pos).get(word)
    if irregular is None:
        return regular
    # WordNet has "synapses" under "synapsis" alone, and lists "gas" to keep it from becoming "ga".
    return [*regular[:1], irregular] if pos == "n" and word.endswith("ses") else [irregular]


@cache
def _exceptions(pos: str) -> dict[str, str]:
    return wordnet().exceptions(pos)
