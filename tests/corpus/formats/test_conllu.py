import pytest


def sentence(words):
    """CoNLL-U from "form/UPOS/XPOS/head/label" for each word."""
    rows = (word.split("/") for word in words.split())
    return "".join(
        f"{n}\t{form}\t_\t{upos}\t{xpos}\t_\t{head}\t{dep}\t_\t_\n"
        for n, (form, upos, xpos, head, dep) in enumerate(rows, 1)
    )


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            "Oak/NOUN/NN/5/nsubj is/AUX/VBZ/5/cop not/PART/RB/5/advmod a/DET/DT/5/det kind/NOUN/NN/0/root "
            "of/ADP/IN/7/case grass/NOUN/NN/5/nmod",
            "nsubj:is ROOT:is neg:is det:kind attr:is prep:kind pobj:of",
        ),
        (
            "trees/NOUN/NNS/0/root such/ADJ/JJ/4/case as/ADP/IN/2/fixed oak/NOUN/NN/1/nmod ,/PUNCT/,/6/punct "
            "elm/NOUN/NN/4/conj and/CCONJ/CC/8/cc ash/NOUN/NN/4/conj",
            "ROOT:trees amod:as prep:trees pobj:as punct:oak conj:oak cc:elm conj:elm",
        ),
        (
            "It/PRON/PRP/3/nsubj:pass was/AUX/VBD/3/aux:pass bred/VERB/VBN/0/root by/ADP/IN/5/case "
            "Ann/PROPN/NNP/3/obl:agent Lee/PROPN/NNP/5/flat",
            "nsubjpass:bred auxpass:bred ROOT:bred agent:bred compound:Lee pobj:by",
        ),
        (
            "Bees/NOUN/NNS/2/nsubj live/VERB/VBP/0/ROOT in/ADP/IN/2/prep hives/NOUN/NNS/3/pobj",
            "nsubj:live ROOT:live prep:live pobj:in",
        ),
    ],
)
def test_trees_come_in_the_english_scheme(paragraphs, write, given, expected):
    [paragraph] = paragraphs(write("a.conllu", sentence(given)))
    assert " ".join(f"{t.dep}:{paragraph.tokens[t.head].word}" for t in paragraph.tokens) == expected


def test_tags_spacing_and_ids(paragraphs, write):
    words = sentence("Ann/PROPN/_/3/nmod:poss 's/PART/_/1/case bees/NOUN/_/4/nsubj swarmed/VERB/_/0/root")
    [paragraph] = paragraphs(write("a.conllu", "# sent_id = s7\n1-2\tAnn's" + "\t_" * 8 + "\n" + words))
    assert (paragraph.source, paragraph.text) == ("a.conllu/s7", "Ann's bees swarmed")
    assert [(t.tag, t.offset) for t in paragraph.tokens] == [("NNP", 0), ("POS", 3), ("NNS", 6), ("VBD", 11)]


def test_a_cycle_is_skipped_and_a_sentence_without_heads_is_left_to_parse(paragraphs, write, progress):
    cycle = sentence("a/X/_/2/dep b/X/_/1/dep c/X/_/0/root")
    [paragraph] = paragraphs(write("a.conllu", cycle + "\n" + sentence("Bees/_/_/_/_ fly/_/_/_/_")))
    assert (paragraph.text, paragraph.tokens) == ("Bees fly", ())
    assert "a.conllu#row=1" in progress.warnings[0]
    assert "do not form a tree" in progress.warnings[0]
