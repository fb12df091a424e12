"""The first pass: a row for each relation that a sentence of the shard could state."""

import hashlib
import math
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import polars as pl

from kgbuild.execution import Stage, fingerprint
from kgbuild.parsing import Parse
from kgbuild.relations.candidates import Proposal, find_candidates, is_informative, link_window
from kgbuild.relations.classifier import Classifier
from kgbuild.relations.custom import link_nominals, property_of
from kgbuild.relations.features import features
from kgbuild.relations.generics import is_universal
from kgbuild.relations.labels import OTHER
from kgbuild.relations.link_features import proposal_features
from kgbuild.relations.links import Link, all_links
from kgbuild.relations.resources import BACKGROUND, CUES, LEXICONS, LINK_FILTER
from kgbuild.relations.stance import Stance, stance
from kgbuild.settings import Settings
from kgbuild.terms.mentions import Mentions

STAGE = "relations"
MIN_FILTER_SCORE = 0.0
"""The log-odds from which a proposal may be a fact, if only a doubtful one."""
_WORTH_ENCODING = (0.5, 2.5)
"""Below, the encoder can hardly lift a proposal to 0.8. Above, 95% of held-out proposals were right anyway."""
_VAGUE = frozenset(
    "activity condition event material mechanism method phenomenon process region response structure "
    "substance system technique".split()
)
"""Alone, these make facts that are stated but tell nothing: "process uses yeast"."""
_FAR_MISS = -5.0  # A user's model sees every link. Those below this are no use even as negatives.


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
    of_subject: bool
    of_object: bool
    subject_first: bool
    text: str | None = None
    spans: list[int] | None = None


_TYPES: list = [pl.Int64, pl.Int32, str, str, str, float, bool, bool, bool, bool, str, pl.List(pl.Int32)]
_SCHEMA = dict(zip(Row._fields, _TYPES, strict=True))


def relation_stage(settings: Settings) -> Stage:
    """The stage that `find_facts` reads: for the built-in relations, and those of the settings' model."""
    version = fingerprint("relations", "terms/usage.py", CUES, LINK_FILTER)
    if settings.relations is None:
        return Stage(STAGE, extract, version)
    model = Classifier.load(settings.relations)
    content = hashlib.sha256(repr([model.relations, model.names]).encode() + model.weights.tobytes())
    version += fingerprint(LEXICONS, BACKGROUND) + content.hexdigest()
    return Stage(STAGE, partial(extract, model=model), version)


def extract(parse: Parse, mentions: Mentions, model: Classifier | None = None) -> pl.DataFrame:
    rows = [*_built_in_rows(parse, mentions), *(_custom_rows(parse, mentions, model) if model else ())]
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def _built_in_rows(parse: Parse, mentions: Mentions) -> Iterator[Row]:
    weight = _filter_weights().get
    for number, candidate in enumerate(find_candidates(parse, mentions)):
        said = stance(parse, candidate.link)
        if said == Stance.OPEN or any(filler.mention.key in _VAGUE for filler in candidate.link[2::2]):
            continue
        for proposal, names in zip(candidate.proposals, proposal_features(parse, candidate), strict=True):
            score = weight("", 0.0) + sum(filter(None, map(weight, names)))
            row = _row(parse, number, candidate.link, proposal, score, said)
            if said == Stance.ASSERTED and _WORTH_ENCODING[0] <= score < _WORTH_ENCODING[1]:
                text, first, second = link_window(parse, candidate.link)
                row = row._replace(text=text, spans=[*first, *second])
            yield row


def _custom_rows(parse: Parse, mentions: Mentions, model: Classifier) -> Iterator[Row]:
    """The likeliest relation of each link. These links are numbered downwards from -1."""
    links = [
        link
        for link in all_links(parse, mentions)
        if is_informative(parse, link.first) and is_informative(parse, link.second)
    ]
    columns = [number for number, label in enumerate(model.labels) if label.relation != OTHER]
    scores = model.log_probabilities([features(link_nominals(parse, link)) for link in links])
    for number, (link, own) in enumerate(zip(links, scores, strict=True), 1):
        best = max(columns, key=own.__getitem__)
        if own[best] < _FAR_MISS or (said := stance(parse, link)) == Stance.OPEN:
            continue
        relation, first_is_subject = property_of(model.labels[best].relation)
        ends = sorted([link.first, link.second], reverse=model.labels[best].forward != first_is_subject)
        log_odds = own[best] - math.log(max(-math.expm1(own[best]), 1e-6))
        yield _row(parse, -number, link, Proposal(relation.name, "", *ends), log_odds, said)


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
        of_subject=likely and is_universal(parse, link, proposal, of_subject=True),
        of_object=likely and is_universal(parse, link, proposal, of_subject=False),
        subject_first=subject.mention.head < target.mention.head,
    )


@cache
def _filter_weights() -> dict[str, float]:
    return dict(pl.read_parquet(LINK_FILTER).iter_rows())
