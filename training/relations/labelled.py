"""The model-labelled candidates of labels/links.tsv, found again in the corpora.

A row names two nouns by their offsets in a document, and the relations that the text does and does not state
between their terms. `causes>` has the left term as its subject, and `causes<` the right one.
"""

import zlib
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import polars as pl

from kgbuild.minilm import MarkedText
from kgbuild.parsing.parser import load_parser
from kgbuild.relations.candidates import find_candidates, link_window
from kgbuild.relations.labels import Label, label_of
from kgbuild.relations.link_features import proposal_features
from kgbuild.terms.mentions import find_mentions
from training.relations.corpora import CORPORA, Paragraph, paragraphs

LABELS_FILE = Path(__file__).with_name("labels") / "links.tsv"
FOLDS, HELD_OUT_FOLD = 5, 0


class Judged(NamedTuple):
    """One proposal. Those of a document are in the same `fold`, and those of a link have the same `link`."""

    link: tuple[str, str, int, int]
    fold: int
    window: MarkedText
    label: Label
    features: list[str]
    holds: bool


def judged_proposals() -> list[Judged]:
    table = pl.read_csv(LABELS_FILE, separator="\t", quote_char=None).fill_null("")
    verdicts = {
        row[:4]: dict.fromkeys(row[4].split(), True) | dict.fromkeys(row[5].split(), False)
        for row in table.iter_rows()
    }
    places = _paragraphs_with(list(verdicts))
    found = []
    for start in range(0, len(places), 400):
        batch = places[start : start + 400]
        parse = load_parser().parse([paragraph.text for paragraph in batch])
        for candidate in find_candidates(parse, find_mentions(parse)):
            left, right = sorted(filler.mention.head for filler in candidate.link[2::2])
            corpus, document, offset, _ = batch[parse.paragraphs[left]]
            link = (corpus, document, offset + parse.offsets[left], offset + parse.offsets[right])
            if link not in verdicts:
                continue
            fold, window = zlib.crc32(document.encode()) % FOLDS, link_window(parse, candidate.link)
            for proposal, features in zip(
                candidate.proposals, proposal_features(parse, candidate), strict=True
            ):
                forward = proposal.subject.mention.head == left
                holds = verdicts[link].pop(proposal.relation + "<>"[forward], None)
                if holds is not None:
                    found.append(
                        Judged(link, fold, window, label_of(proposal.relation, forward), features, holds)
                    )
    return found


def _paragraphs_with(links: list[tuple[str, str, int, int]]) -> list[Paragraph]:
    offsets = defaultdict(list)
    for corpus, document, left, _ in sorted(links):
        offsets[corpus, document].append(left)

    def has_link(paragraph: Paragraph) -> bool:
        own, end = offsets.get(paragraph[:2], []), paragraph.offset + len(paragraph.text)
        return bisect_right(own, end) > bisect_right(own, paragraph.offset - 1)

    return [paragraph for corpus in CORPORA for paragraph in paragraphs(corpus) if has_link(paragraph)]
