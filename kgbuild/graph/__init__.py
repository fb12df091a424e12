"""The is-a graph: senses, WordNet's upper classes, names, cycles and reduction."""
