"""WordNet: a compact index of its facts, and the alignment of terms with its senses."""

from kgbuild.wordnet.index import Synset, WordNet, wordnet

__all__ = ["Synset", "WordNet", "wordnet"]
