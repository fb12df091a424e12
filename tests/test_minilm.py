import numpy as np

from kgbuild.hyponyms.scorer import label_pair, read_pairs
from kgbuild.minilm import embed

WORDS = ["dog", "puppy", "tax", "income tax", "sickle cell anemia", "cat", "oak", "a very long phrase indeed"]


def test_a_vector_does_not_depend_on_its_batch():
    assert np.array_equal(embed(WORDS), np.concatenate([embed([word]) for word in WORDS]))


def test_a_score_does_not_depend_on_its_batch():
    items = [label_pair(child, parent) for child in WORDS for parent in WORDS[:3]]
    assert np.array_equal(read_pairs(items), np.concatenate([read_pairs([item]) for item in items]))


def test_similar_words_have_similar_vectors():
    dog, puppy, tax = embed(WORDS[:3])
    assert dog @ puppy > 0.7 > 0.4 > dog @ tax
