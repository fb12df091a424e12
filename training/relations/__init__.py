"""Training of the models and tables in kgbuild/data/relations; docs/relations.md gives the order."""
