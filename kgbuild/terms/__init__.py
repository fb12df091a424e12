"""Noun phrases to terms, their variants and their grammatical contexts."""
