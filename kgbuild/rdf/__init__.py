"""Writing knowledge as Turtle, reading it back, and SPARQL."""
