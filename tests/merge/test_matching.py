import pytest

from kgbuild.knowledge import Grounds, Link
from kgbuild.ontology import Ontology
from kgbuild.wordnet import wordnet


def matched(merged):
    return {match.entity: match.existing.partition("#")[2] for match in merged.matches}


@pytest.mark.parametrize(
    "naming",
    [
        ':X rdfs:label "Red Blood Cells"',
        ':X skos:prefLabel "red-blood cell"@en-GB, "Erythrozyt"@de',
        ':X rdfs:label "RedBloodCell"@en',
        ':X rdfs:label "erythrocyte" ; oboInOwl:hasExactSynonym "red blood cell"',
    ],
)
def test_names_are_found_wherever_people_put_them(learned, own, naming):
    existing = own(f":Cell a owl:Class . {naming} ; a owl:Class ; rdfs:subClassOf :Cell .")
    assert matched(learned("red blood cell < cell").merge(existing)) == {"RedBloodCell": "X", "Cell": "Cell"}


@pytest.mark.parametrize(
    "naming",
    [
        'rdfs:label "x1" ; oboInOwl:hasBroadSynonym "red blood cell"',
        'rdfs:label "x1"@en, "red blood cell"@de',
        'rdfs:label "red blood cell" ; owl:deprecated true',
    ],
)
def test_loose_synonyms_other_languages_and_deprecated_terms_match_nothing(learned, own, naming):
    merged = learned("reticulocyte < red blood cell").merge(own(f":X a owl:Class ; {naming} ."))
    assert not merged.matches
    assert "own#X" not in merged.text.partition("Added by")[2].replace("own#>", "")


def test_the_same_word_in_another_sense_is_no_match(learned, own):
    existing = own(
        ":Mouse a owl:Class ; rdfs:subClassOf :InputDevice . :Keyboard rdfs:subClassOf :InputDevice ."
        ':InputDevice rdfs:subClassOf :ComputerHardware . :Mouse rdfs:label "mouse" .'
    )
    animal = learned("field mouse < mouse", "mouse < rodent", "rodent < mammal").merge(existing)
    assert not animal.matches
    assert animal.added.entities["https://example.org/new#Mouse"].label == "mouse (rodent)"
    assert matched(learned("mouse < input device").merge(existing))["Mouse"] == "Mouse"


def test_of_two_namesakes_the_one_in_the_same_place_is_taken(learned, own):
    existing = own(
        ':A rdfs:label "crane" ; rdfs:subClassOf :Machine . :B rdfs:label "crane" ; rdfs:subClassOf :Bird .'
    )
    assert matched(learned("crane < bird").merge(existing))["Crane"] == "B"


def test_a_wordnet_synonym_matches(learned, own):
    knowledge = learned("car < vehicle").knowledge
    sense = wordnet().identifier(wordnet().senses("automobile")[0])
    knowledge.links.append(Link("Car", sense, "", True, Grounds(0.95, ("sense",))))
    merged = Ontology.from_knowledge(knowledge).merge(own(":Automobile rdfs:subClassOf :Vehicle ."))
    assert matched(merged)["Car"] == "Automobile"


def test_an_abbreviation_alone_is_no_match(learned, own):
    existing = own(':X a owl:Class ; rdfs:label "computed axial tomography" ; skos:altLabel "CAT" .')
    assert not learned("cat < mammal").merge(existing).matches


def test_a_name_is_not_the_class_that_it_spells(learned, own):
    existing = own(':X rdfs:label "pope" ; rdfs:subClassOf :Person .')
    assert matched(learned("Pope : poet", "poet < person").merge(existing)) == {"Person": "Person"}
