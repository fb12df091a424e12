"""A taxonomy as the generaliser sees it."""

from collections.abc import Callable, Iterable, Sequence


class Hierarchy:
    """An acyclic graph of named types, given by a function from a type to those directly above it."""

    def __init__(self, parents: Callable[[str], Sequence[str]]) -> None:
        self.parents = parents
        self._ancestors: dict[str, frozenset[str]] = {}

    def ancestors(self, node: str) -> frozenset[str]:
        """The node itself and all above it."""
        known, pending = self._ancestors, [node]
        while node not in known:
            parents = self.parents(pending[-1])
            if missing := [parent for parent in parents if parent not in known]:
                pending += missing
            else:
                done = pending.pop()
                known[done] = frozenset([done]).union(*(known[parent] for parent in parents))
        return known[node]

    def chain(self, node: str) -> list[str]:
        """The node and its hypernyms, up to the root or to the first splitting node: one with two parents."""
        chain = [node]
        while len(parents := self.parents(chain[-1])) == 1:
            chain.append(parents[0])
        return chain

    def least_common_subsumer(self, nodes: Iterable[str]) -> str | None:
        """The most specific type above all the nodes: the one with most ancestors, then the last by name."""
        common = frozenset.intersection(*map(self.ancestors, nodes))
        return max(common, key=lambda node: (len(self.ancestors(node)), node), default=None)
