"""Generalising a relation's argument types from positive and negative pairs (Katrenko and Adriaans 2008)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kgbuild.argtypes.hierarchy import Hierarchy

Pair = tuple[str, str]
Sides = tuple[int, int]


class Rule(NamedTuple):
    """A pair of types, and how many positive and negative examples lie under it."""

    types: Pair
    positives: int
    negatives: int

    @property
    def precision(self) -> float:
        return self.positives / (self.positives + self.negatives)


class Examples:
    """Pairs, indexed by every type above each argument."""

    def __init__(self, hierarchy: Hierarchy, pairs: Iterable[Pair]) -> None:
        self.pairs = list(pairs)
        self._under: tuple[dict[str, set[int]], ...] = (defaultdict(set), defaultdict(set))
        for number, pair in enumerate(self.pairs):
            for index, argument in zip(self._under, pair, strict=True):
                for above in hierarchy.ancestors(argument):
                    index[above].add(number)

    def under(self, side: int, node: str) -> set[int]:
        """The numbers of the pairs whose first (0) or second (1) argument is of this type."""
        return self._under[side].get(node, set())

    def count(self, types: Pair) -> int:
        return len(self.under(0, types[0]) & self.under(1, types[1]))


class Generaliser:
    """The paper's method. With `min_precision` 1, as there, no rule accepts a negative example."""

    def __init__(
        self,
        hierarchy: Hierarchy,
        positives: Iterable[Pair],
        negatives: Iterable[Pair],
        *,
        min_precision: float = 1.0,
    ) -> None:
        self.hierarchy, self.min_precision = hierarchy, min_precision
        self.positives, self.negatives = Examples(hierarchy, positives), Examples(hierarchy, negatives)

    def rules(self, directions: Sides = (0, 1)) -> list[Rule]:
        """Specialise, then generalise until nothing changes. Rules that others subsume are left out."""
        pairs, seen = self.specialised(), set()
        while pairs not in seen:
            seen.add(pairs)
            pairs = self.generalised(pairs, directions)
        return [self.rule(pair) for pair in sorted(self._most_general(pairs))]

    def rule(self, types: Pair) -> Rule:
        return Rule(types, self.positives.count(types), self.negatives.count(types))

    def specialised(self) -> frozenset[Pair]:
        """Each positive pair, with each argument raised as far as the negatives' arguments allow.

        A pair that accepts negatives falls back on the example itself, and is removed if that does too.
        """
        found = set()
        for example in set(self.positives.pairs):
            raised = (self._raised(0, example[0]), self._raised(1, example[1]))
            found.add(raised if self._is_precise(raised) else example)
        return frozenset(filter(self._is_precise, found))

    def generalised(self, pairs: frozenset[Pair], directions: Sides = (0, 1)) -> frozenset[Pair]:
        """Algorithm 1, with backtracking: pairs that share one type get the LCS of their other types.

        Both directions start from `pairs`, so neither sees what the other put in the memory, and their order
        does not matter. A generalisation that accepts negatives is decomposed into the pairs that formed it.
        """
        memory: set[Pair] = set()
        replaced: set[Pair] = set()
        for shared in directions:
            groups = defaultdict(list)
            for pair in pairs:
                groups[pair[shared]].append(pair)
            for group in groups.values():
                merged = self._merged(group, shared)
                if merged is not None and self._is_precise(merged):
                    memory.add(merged)
                    replaced.update(group)
        return pairs - replaced | memory

    def _merged(self, group: Sequence[Pair], shared: int) -> Pair | None:
        if len(group) < 2:
            return None
        subsumer = self.hierarchy.least_common_subsumer(pair[1 - shared] for pair in group)
        if subsumer is None:
            return None
        return (subsumer, group[0][1]) if shared else (group[0][0], subsumer)

    def _raised(self, side: int, argument: str) -> str:
        for node in reversed(self.hierarchy.chain(argument)):
            good, bad = len(self.positives.under(side, node)), len(self.negatives.under(side, node))
            if good >= self.min_precision * (good + bad):
                return node
        return argument

    def _is_precise(self, types: Pair) -> bool:
        return self.rule(types).precision >= self.min_precision

    def _most_general(self, pairs: frozenset[Pair]) -> list[Pair]:
        seconds = defaultdict(set)
        for first, second in pairs:
            seconds[first].add(second)
        above = self.hierarchy.ancestors
        return [
            (first, second)
            for first, second in pairs
            if sum(len(seconds[node] & above(second)) for node in above(first) if node in seconds) == 1
        ]
