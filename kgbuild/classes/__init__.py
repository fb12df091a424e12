"""Semantic classes and their names (Pantel and Lin 2002; Pantel and Ravichandran 2004)."""
