"""What `kgbuild types learn` writes: the paper's rules, and a classifier for the pairs that they leave open."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np

from kgbuild.argtypes.generalise import Generaliser, Rule
from kgbuild.argtypes.pairs import TypedPair, read_pairs, type_name, wordnet_hierarchy
from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath, write_text
from kgbuild.minilm import embed
from kgbuild.relations.features import features, parse_nominals
from kgbuild.relations.labels import LABELS, in_text_order
from kgbuild.relations.prediction import encoder_scores
from kgbuild.relations.reading import check_output
from kgbuild.tabular import read_text

FORMAT = "kgbuild type rules 1"

# Chosen by leaving one out on SemEval-2007's training set: the ridge's penalty, and each kind of feature's
# share in the similarity of two examples.
_PENALTY = 1.5
_SHARES = {"type": 2.0, "word": 1.0, "sentence": 1.0, "encoder": 0.5}
_GROUPS = ("lexical", "dependency", "propbank", "framenet")

Weights = dict[str, float]


@dataclass
class TypeModel:
    """One relation's rules, and the weights of two linear classifiers: without and with the sentence."""

    rules: list[Rule]
    by_types: Weights
    by_sentence: Weights

    def accepts(self, pair: TypedPair) -> bool:
        """Whether a rule subsumes both arguments."""
        firsts, seconds = map(wordnet_hierarchy().ancestors, pair.types)
        return any(rule.types[0] in firsts and rule.types[1] in seconds for rule in self.rules)


def learn(files: StrPath | Iterable[StrPath], output: StrPath) -> dict[str, TypeModel]:
    """Learn each relation's argument types from true and false pairs, and write them as JSON."""
    by_relation = defaultdict(list)
    for path in [files] if isinstance(files, str | PathLike) else files:
        for pair in read_pairs(path):
            if pair.holds is None:
                raise KgbuildError(f"Example {pair.id} of {path} has no label. Write true or false.")
            by_relation[pair.relation.lower()].append(pair)
        check_output(output, path)
    models = {own[0].relation: fit(own) for own in by_relation.values()}
    stored = {name: _stored(model) for name, model in models.items()}
    write_text(
        output, json.dumps({"format": FORMAT, "relations": stored}, indent=1, ensure_ascii=False) + "\n"
    )
    return models


def predict(rules: StrPath, file: StrPath, *, paper: bool = False) -> list[tuple[str, bool]]:
    """Each example's id, and whether its relation holds. With `paper`, only where a rule says so."""
    models, pairs = _load(rules), read_pairs(file)
    own = [_model_for(pair, models, rules) for pair in pairs]
    answers = [m.accepts(p) for m, p in zip(own, pairs, strict=True)] if paper else classify(own, pairs)
    return [(pair.id, answer) for pair, answer in zip(pairs, answers, strict=True)]


def paper_rules(pairs: Sequence[TypedPair]) -> list[Rule]:
    positives, negatives = ([pair.types for pair in pairs if pair.holds == holds] for holds in (True, False))
    return Generaliser(wordnet_hierarchy(), positives, negatives).rules()


def fit(pairs: Sequence[TypedPair]) -> TypeModel:
    if len({pair.holds for pair in pairs}) < 2:
        raise KgbuildError(
            f"The examples {f'of {pairs[0].relation} ' if pairs[0].relation else ''}are all "
            f"{str(pairs[0].holds).lower()}. Types are learned by contrast, so give true and false pairs."
        )
    by_types = _regression(pairs, list(map(_type_features, pairs)))
    marked = [pair for pair in pairs if pair.marked]
    mixed = len({pair.holds for pair in marked}) == 2
    return TypeModel(
        paper_rules(pairs), by_types, _regression(marked, _all_features(marked)) if mixed else {}
    )


def classify(models: Sequence[TypeModel], pairs: Sequence[TypedPair]) -> list[bool]:
    """By the sentence and the types where both can be used. Else by a rule, or by the types' weights."""
    usable = [bool(pair.marked and model.by_sentence) for model, pair in zip(models, pairs, strict=True)]
    found = iter(_all_features([pair for pair, use in zip(pairs, usable, strict=True) if use]))
    return [
        _margin(model.by_sentence, next(found)) > 0
        if use
        else model.accepts(pair) or _margin(model.by_types, _type_features(pair)) > 0
        for model, pair, use in zip(models, pairs, usable, strict=True)
    ]


def _type_features(pair: TypedPair) -> Weights:
    above = map(wordnet_hierarchy().ancestors, pair.types)
    return {f"type {side} {node}": 1.0 for side, own in zip("xy", above, strict=True) for node in sorted(own)}


def _all_features(pairs: Sequence[TypedPair]) -> list[Weights]:
    """The types, the arguments' vectors, the paper's contextual features, and the encoders' opinion."""
    texts = [pair.marked for pair in pairs if pair.marked]
    if not texts:
        return []
    vectors = embed([text[slice(*span)] for text, one, other in texts for span in (one, other)])
    columns = (texts, vectors.reshape(len(texts), -1).tolist(), parse_nominals(texts), encoder_scores(texts))
    rows = []
    for pair, marked, vector, nominals, scores in zip(pairs, *columns, strict=True):
        order = "xy" if marked.first < marked.second else "yx"
        row = _type_features(pair) | {f"word {unit}": value for unit, value in enumerate(vector)}
        row |= {f"sentence {order} {name}": 1.0 for name in features(nominals, _GROUPS)}
        opinions = zip(LABELS, (scores - scores.mean()).tolist(), strict=True)
        rows.append(row | {f"encoder {in_text_order(label, marked)}": value for label, value in opinions})
    return rows


def _regression(pairs: Sequence[TypedPair], rows: list[Weights]) -> Weights:
    """Ridge regression on +1 and -1, after each kind of feature is scaled to its share of the variance."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import Ridge
    from sklearn.utils.sparsefuncs import mean_variance_axis

    vectoriser, targets = DictVectorizer(), np.array([1.0 if pair.holds else -1.0 for pair in pairs])
    matrix = vectoriser.fit_transform(rows)
    kinds = np.array([name.partition(" ")[0] for name in vectoriser.feature_names_])
    variances, scales = mean_variance_axis(matrix, axis=0)[1], np.zeros(len(kinds))
    for kind, share in _SHARES.items():
        scales[kinds == kind] = np.sqrt(share / max(variances[kinds == kind].sum(), 1e-6))
    model = Ridge(alpha=_PENALTY).fit(matrix.multiply(scales).tocsr(), targets)
    # Half of the commoner answer's advantage is taken back, which trades a little accuracy for recall.
    values = [model.intercept_ - targets.mean() / 2, *(model.coef_ * scales)]
    return {
        name: round(float(v), 5) for name, v in zip(["", *vectoriser.feature_names_], values, strict=True)
    }


def _margin(weights: Weights, row: Weights) -> float:
    return weights.get("", 0) + sum(weights.get(name, 0) * value for name, value in row.items())


def _model_for(pair: TypedPair, models: dict[str, TypeModel], path: StrPath) -> TypeModel:
    for name, model in models.items():
        if name.lower() == pair.relation.lower() or (len(models) == 1 and not (name and pair.relation)):
            return model
    raise KgbuildError(
        f"Example {pair.id} is of the relation {pair.relation!r}, but {path} has rules for "
        f"{', '.join(map(repr, models))}. Name one of these, or learn rules for it."
    )


def _stored(model: TypeModel) -> dict:
    rules = [
        {"names": list(map(type_name, rule.types)), "types": rule.types, "support": rule.positives}
        for rule in model.rules
    ]
    return {"rules": rules, "by types": model.by_types, "by sentence": model.by_sentence}


def _load(path: StrPath) -> dict[str, TypeModel]:
    try:
        stored = json.loads(read_text(path))
        if stored["format"] != FORMAT:
            raise ValueError
        return {
            name: TypeModel(
                [Rule((r["types"][0], r["types"][1]), r["support"], 0) for r in model["rules"]],
                model["by types"],
                model["by sentence"],
            )
            for name, model in stored["relations"].items()
        }
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise KgbuildError(
            f"{path} holds no rules of this version. Make them with `kgbuild types learn`."
        ) from error
