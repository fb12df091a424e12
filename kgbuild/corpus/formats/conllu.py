"""CoNLL-U: sentences that come with their parse."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import IO, Any

from kgbuild.corpus.documents import Document, Skipped, Token, Unreadable
from kgbuild.corpus.formats.universal import Word, to_english_scheme
from kgbuild.corpus.language import foreignness
from kgbuild.corpus.streams import text_lines

_SAMPLE_SENTENCES = 50
_PENN_TAG = re.compile(r"[A-Z]{2,4}\$?|-[LR]RB-|[.,:$#]|``|''")
_PENN_TAGS = {
    "ADJ": "JJ", "ADP": "IN", "ADV": "RB", "AUX": "VB", "CCONJ": "CC", "DET": "DT", "INTJ": "UH",
    "NOUN": "NN", "NUM": "CD", "PART": "RP", "PRON": "PRP", "PROPN": "NNP", "PUNCT": ".", "SCONJ": "IN",
    "SYM": "SYM", "VERB": "VB",
}  # fmt: skip
_TAGS_BY_FORM = {"to": "TO", "'s": "POS", "’s": "POS", "not": "RB", "n't": "RB", ",": ",", "-": "HYPH"}


def read_conllu(source: str, stream: IO[bytes]) -> Iterator[Document | Skipped]:
    """A document for each sentence, cited by its `sent_id` or number. One without heads is left to parse."""
    blocks = ("".join(lines) for blank, lines in groupby(text_lines(stream), key=str.isspace) if not blank)
    found = (_document(source, number, block) for number, block in enumerate(blocks, 1))
    sample = list(islice(found, _SAMPLE_SENTENCES))
    if reason := foreignness(" ".join(item.text for item in sample if isinstance(item, Document))):
        raise Unreadable(reason)
    yield from filter(None, chain(sample, found))


def _document(source: str, number: int, block: str) -> Document | Skipped | None:
    from conllu.exceptions import ParseException
    from conllu.parser import parse_token_and_metadata

    cited = f"{source}#row={number}"
    try:
        sentence = parse_token_and_metadata(block)
        rows = [row for row in sentence if isinstance(row["id"], int)]
        if not rows:
            return None
        if name := sentence.metadata.get("sent_id"):
            cited = f"{source}/{name}"
        text, offsets = _spell(sentence)
        if all(row["head"] is None for row in rows):
            return Document(cited, text)
        words = to_english_scheme(_tree(rows))
    except (ParseException, KeyError, ValueError) as error:
        return Skipped(cited, f"it is not a sentence in CoNLL-U ({error})")
    tokens = (Token(w.form, w.tag, w.dep, w.head, offset) for w, offset in zip(words, offsets, strict=True))
    return Document(cited, text, tokens=tuple(tokens))


def _spell(sentence: Any) -> tuple[str, list[int]]:
    """The sentence's text, and the offset of each word."""
    text, offsets, joined_until, joined_space = "", [], 0, True
    for row in sentence:
        spaced = (row.get("misc") or {}).get("SpaceAfter") != "No"
        if isinstance(row["id"], int):
            offsets.append(len(text))
            if row["id"] <= joined_until:
                spaced = row["id"] == joined_until and joined_space
            text += row["form"] + " " * spaced
        elif row["id"][1] == "-":
            joined_until, joined_space = row["id"][2], spaced
    return text.rstrip(), offsets


def _tree(rows: list[Any]) -> list[Word]:
    """The words with heads counted from 0, and the root as its own head."""
    heads = [row["head"] for row in rows]
    numbered = [row["id"] for row in rows] == list(range(1, len(rows) + 1))
    if not numbered or 0 not in heads or not all(head in range(len(rows) + 1) for head in heads):
        raise ValueError("its heads do not form a tree")
    root = heads.index(0)
    above = heads = [head - 1 if head else root for head in heads]
    for _ in range(len(heads).bit_length()):
        above = [above[head] for head in above]
    if set(above) != {root}:
        raise ValueError("its heads do not form a tree")
    return [
        Word(row["form"], _penn_tag(row), row["deprel"], head) for row, head in zip(rows, heads, strict=True)
    ]


def _penn_tag(row: Any) -> str:
    """The given Penn Treebank tag, or else the nearest to the universal tag and features."""
    if _PENN_TAG.fullmatch(row["xpos"] or "") and row["xpos"] not in ("NOUN", "VERB", "ADJ", "ADP", "DET"):
        return row["xpos"]
    form, features, tag = row["form"].lower(), row["feats"] or {}, _PENN_TAGS.get(row["upos"], "XX")
    if row["upos"] in ("PART", "PUNCT"):
        return _TAGS_BY_FORM.get(form, tag)
    inflected = form != row["lemma"].lower() if row["lemma"] != "_" else form.endswith("s")
    if tag in ("NN", "NNP"):
        return tag + "S" * (features["Number"] != "Sing" if "Number" in features else inflected)
    if tag != "VB" or features.get("VerbForm") == "Inf":
        return tag
    if form.endswith("ing") and form != row["lemma"]:
        return "VBG"
    if features.get("VerbForm") == "Part":
        return "VBN"
    if features.get("Tense") == "Past" or form.endswith("ed") or form in ("was", "were"):
        return "VBD"
    return "VBZ" if form.endswith("s") and inflected else "VBP"
