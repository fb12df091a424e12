"""Reading the candidates that fell short of a build's cut-off."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from kgbuild.errors import KgbuildError
from kgbuild.knowledge import Evidence, Grounds, rounded

if TYPE_CHECKING:
    import polars as pl

    from kgbuild.execution.workspace import Workspace
    from kgbuild.ontology import Ontology


def workspace_of(ontology: Ontology) -> Workspace:
    """Raises KgbuildError that says what is missing."""
    from kgbuild.execution.workspace import open_workspace

    if ontology.workspace is None:
        raise KgbuildError(
            "This ontology has no workspace, which holds the passages. Build it with an output or a workspace."
        )
    return open_workspace(ontology.workspace)


def read_doubts(ontology: Ontology) -> pl.DataFrame | None:
    """The `kgbuild.doubts` table, or None without the workspace."""
    try:
        return workspace_of(ontology).doubtful()
    except KgbuildError:
        return None


def doubted_terms(doubts: pl.DataFrame) -> dict[str, bool]:
    """Each label, and whether it is a name."""
    return {
        label: is_name
        for end in ("subject", "object")
        for label, is_name in doubts.select(end, f"{end}_is_name").iter_rows()
    }


def doubt_grounds(doubts: pl.DataFrame, subjects: Collection[str]) -> dict[tuple[str, str, str], Grounds]:
    """The candidates about these labels, as subject, relation and object, with their grounds."""
    rows = doubts.filter(doubts["subject"].is_in(list(subjects))).iter_rows(named=True)
    return {
        (row["subject"], row["relation"], row["object"]): Grounds(
            rounded(row["confidence"]),
            tuple(row["methods"]),
            row["support"],
            tuple(map(Evidence, row["quotes"], row["sources"])),
        )
        for row in rows
    }
