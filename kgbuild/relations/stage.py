"""The first pass: a row for each relation that a sentence of the shard could state."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import polars as pl

from kgbuild.execution import Stage, fingerprint
from kgbuild.parsing import Parse
from kgbuild.relations.candidates import Proposal, find_candidates, link_window
from kgbuild.relations.link_features import proposal_features
from kgbuild.relations.links import Link
from kgbuild.relations.resources import FOLDER, LINK_FILTER
from kgbuild.relations.stance import Stance, is_universal, stance
from kgbuild.settings import Settings
from kgbuild.terms.mentions import Mentions

STAGE = "relations"
MIN_FILTER_SCORE = 0.0


class Row(NamedTuple):
    """A proposal between two forms. Rows with the same `sentence` and `link` are rivals.

    `score` is the linear model's log-odds. `text` and `spans` are the encoder's window, if it is needed.
    `of_subject` and `of_object` say whether the sentence speaks of that whole class.
    """

    sentence: int
    link: int
    subject: str
    relation: str
    object: str
    score: float
    denied: bool
    of_subject: bool = False
    of_object: bool = False
    subject_first: bool = True
    text: str | None = None
    spans: list[int] | None = None


_TYPES: list = [pl.Int64, pl.Int32, str, str, str, float, bool, bool, bool, bool, str, pl.List(pl.Int32)]
_SCHEMA = dict(zip(Row._fields, _TYPES, strict=True))


def relation_stage(settings: Settings) -> Stage:
    """The stage that `find_facts` reads."""
    sources = ("relations", "terms/usage.py", FOLDER / "cues.txt", LINK_FILTER)
    return Stage(STAGE, extract, fingerprint(*sources))


def extract(parse: Parse, mentions: Mentions) -> pl.DataFrame:
    return pl.DataFrame(list(_built_in_rows(parse, mentions)), schema=_SCHEMA, orient="row")


def _built_in_rows(parse: Parse, mentions: Mentions) -> Iterator[Row]:
    weight = _filter_weights().get
    for number, candidate in enumerate(find_candidates(parse, mentions)):
        said = stance(parse, candidate.link)
        if said == Stance.OPEN:
            continue
        for proposal, features in zip(candidate.proposals, proposal_features(parse, candidate), strict=True):
            score = weight("", 0.0) + sum(filter(None, map(weight, features)))
            row = _row(parse, number, candidate.link, proposal, score, said)
            if said == Stance.ASSERTED and score >= MIN_FILTER_SCORE:
                text, first, second = link_window(parse, candidate.link)
                row = row._replace(text=text, spans=[*first, *second])
            yield row


def _row(parse: Parse, number: int, link: Link, proposal: Proposal, score: float, said: Stance) -> Row:
    relation, _, subject, target = proposal
    likely = said == Stance.ASSERTED and score >= MIN_FILTER_SCORE
    return Row(
        parse.sentence(link.predicate),
        number,
        subject.mention.form,
        relation,
        target.mention.form,
        score,
        denied=said == Stance.DENIED,
        of_subject=likely and is_universal(parse, link, subject, target),
        of_object=likely and is_universal(parse, link, target, subject),
        subject_first=subject.mention.head < target.mention.head,
    )


@cache
def _filter_weights() -> dict[str, float]:
    return dict(pl.read_parquet(LINK_FILTER).iter_rows())
