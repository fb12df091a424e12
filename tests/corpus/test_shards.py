import random

from kgbuild.corpus import Document, make_shards
from kgbuild.corpus.shards import MAX_CHARACTERS, MIN_CHARACTERS

NOTICE = "This article is copyrighted by the publisher and may not be copied."


def article(seed, paragraphs=30):
    words = random.Random(seed)
    body = (" ".join(f"w{words.randrange(9999)}" for _ in range(80)) for _ in range(paragraphs))
    return Document(f"d{seed}", "History\n\n" + "\n\n".join(body))


def texts(*documents):
    return [text for shard in make_shards(documents) for text in shard.texts]


def test_shards_are_even_and_a_huge_document_spans_them():
    huge = article(0, paragraphs=6000)
    shards = list(make_shards([huge]))
    assert "\n\n".join(text for shard in shards for text in shard.texts) == huge.text
    sizes = [len("\n".join(shard.texts)) + 1 for shard in shards]
    assert MIN_CHARACTERS <= min(sizes) <= max(sizes) <= MAX_CHARACTERS


def test_an_insertion_changes_only_the_nearest_shards():
    documents = [article(seed) for seed in range(200)]
    before = {shard.digest for shard in make_shards(documents)}
    after = {shard.digest for shard in make_shards([article(-999), *documents[:90], *documents[91:]])}
    assert len(before) > 12
    assert 2 <= len(after - before) <= 4


def test_renaming_changes_places_but_not_content():
    [old], [new] = (make_shards([Document(name, "Roses are shrubs.")]) for name in "ab")
    assert old.digest == new.digest
    assert old.places_digest() != new.places_digest()


def test_duplicates_and_boilerplate_count_once():
    first = Document("a", f"Pests\n\nSlugs eat leaves. {NOTICE}\n\nAll rights reserved.")
    copy = Document("b", first.text.replace(" ", "  "))
    other = Document("c", f"Pests\n\nAphids suck sap. {NOTICE} Ants farm them.\n\nAll rights reserved.")
    assert texts(first, copy, other) == [*texts(first), "Pests", "Aphids suck sap.", "Ants farm them."]
    [shard] = make_shards([first, other])
    start = other.text.index("Ants")
    assert shard.paragraphs[-1].cite(0, 4) == f"c#char={start},{start + 4}"


def test_sentences_cite_their_characters(parse):
    text = "Title\n\nRoses are\nshrubs.   Tulips are **bulbs**."
    [shard] = make_shards([Document("d.txt", text)])
    assert shard.sentences(parse(*shard.texts)).rows()[1:] == [
        ("Roses are shrubs.", "d.txt#char=7,24"),
        ("Tulips are bulbs.", "d.txt#char=27,48"),
    ]
