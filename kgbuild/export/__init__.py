"""An ontology in the formats of other tools."""

from kgbuild.export.exporting import export

__all__ = ["export"]
