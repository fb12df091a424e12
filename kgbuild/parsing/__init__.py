"""Paragraphs to token arrays. Only `kgbuild.parsing.parser` imports spaCy."""

from kgbuild.parsing.parse import Parse

__all__ = ["Parse"]
