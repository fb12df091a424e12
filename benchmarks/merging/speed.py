"""Merging 10,000 learned classes into 100,000, against rdflib's time to parse and rewrite the two files.

python -m benchmarks.merging.speed [--classes N]
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import rdflib

import kgbuild
from kgbuild.graph.names import local_name
from kgbuild.knowledge import Entity, Evidence, Grounds, Header, IsA, Knowledge
from kgbuild.wordnet import wordnet

_HEAD = """@prefix : <https://example.org/large#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<https://example.org/large> a owl:Ontology .
:C0 a owl:Class ; rdfs:label "top"@en .
[] a owl:AllDisjointClasses ; owl:members ( :C1 :C2 :C3 :C4 :C5 ) .
"""
_FAN_OUT = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=100_000)
    size, generator = parser.parse_args().classes, random.Random(0)
    # A tenth of the names are English nouns, whose senses have to be told apart, and the rest are phrases.
    words = sorted(word for word in wordnet().lemmas() if word.isalpha())
    phrases = {" ".join(generator.sample(words, 2)) for _ in range(2 * size)}
    names = generator.sample(sorted(phrases), size) + generator.sample(words, size // 10)
    generator.shuffle(names)
    shared = generator.sample(names[1:size], size // 50)
    with tempfile.TemporaryDirectory() as scratch:
        existing, learned, output = (Path(scratch, f"{name}.ttl") for name in ("large", "learned", "merged"))
        existing.write_text(existing_turtle(names[:size]), encoding="utf-8")
        own = shared + names[size:][: size // 10 - len(shared)]
        kgbuild.Ontology.from_knowledge(learned_knowledge(generator.sample(own, len(own)))).save(learned)
        ours = seconds(lambda: print(kgbuild.load(learned).merge(existing, output).summary()))
        theirs = seconds(
            lambda: [rdflib.Graph().parse(path).serialize(output) for path in (existing, learned)]
        )
    print(f"CPU time of the merge: {ours:.1f} s; of rdflib: {theirs:.1f} s; ratio: {ours / theirs:.2f}")


def existing_turtle(names: list[str]) -> str:
    return _HEAD + "".join(
        f':C{n} a owl:Class ; rdfs:label "{names[n]}"@en ; rdfs:subClassOf :C{(n - 1) // _FAN_OUT} .\n'
        for n in range(1, len(names))
    )


def learned_knowledge(names: list[str]) -> Knowledge:
    knowledge = Knowledge(Header("https://example.org/learned#", "learned"))
    ids = [f"{local_name(name)}{number}" for number, name in enumerate(names)]
    knowledge.entities = {id_: Entity(name, frequency=5) for id_, name in zip(ids, names, strict=True)}
    for number in range(1, len(names)):
        above = (number - 1) // _FAN_OUT
        evidence = Evidence(
            f"A {names[number]} is a {names[above]}.", f"notes.md#char={number},{number + 40}"
        )
        knowledge.is_a.append(IsA(ids[number], ids[above], Grounds(0.9, ("pattern",), 1, (evidence,))))
    return knowledge


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


if __name__ == "__main__":
    main()
