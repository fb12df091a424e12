"""The stages of a build, in order."""

from collections.abc import Sequence

from kgbuild.argtypes import add_restrictions
from kgbuild.classes.naming import given_class_edges, semantic_classes
from kgbuild.doubts import doubtful_table
from kgbuild.execution import Runner
from kgbuild.graph.previous import add_retired
from kgbuild.graph.selection import select
from kgbuild.graph.shape import settle
from kgbuild.graph.taxonomy import add_taxonomy
from kgbuild.guidance import Guidance
from kgbuild.hyponyms.edges import find_definitions, state_edges
from kgbuild.hyponyms.scorer import score_candidates
from kgbuild.knowledge import DOUBTFUL, Header, Knowledge
from kgbuild.relations import find_facts, relation_stage
from kgbuild.survey import survey_corpus


def learn(
    inputs: Sequence, header: Header, guidance: Guidance, previous: Knowledge | None, runner: Runner
) -> Knowledge:
    settings, stage = runner.settings, runner.progress.stage
    least = settings.min_confidence
    survey = survey_corpus(inputs, runner, guidance, [relation_stage(settings)])
    lexicon = survey.lexicon

    stage("Scoring is-a edges")
    scored = score_candidates(survey, runner)
    edges = state_edges(scored, survey, min(least, DOUBTFUL))
    edges += given_class_edges(survey, edges, settings.method)

    stage("Classifying relations")
    findings = find_facts(survey.tables, lexicon, runner) if inputs else None
    facts = findings.facts if findings else []

    stage("Shaping the taxonomy")
    knowledge = Knowledge(header, relations=findings.relations if findings else [])
    knowledge.classes = semantic_classes(survey, edges, settings.method)
    needed = {name for name, term in lexicon.terms.items() if term.given}
    needed |= {
        term for fact in facts if fact.grounds.confidence >= least for term in (fact.subject, fact.object)
    }
    definitions = find_definitions(scored, survey, least)
    ids = add_taxonomy(
        knowledge, survey, edges, least=least, needed=needed, definitions=definitions, previous=previous
    )
    findings = findings and findings.renamed(ids)
    knowledge.facts = findings.facts if findings else []
    settle(knowledge, least)
    knowledge = select(knowledge, survey, ids, settings.max_classes)

    stage("Generalising argument types")
    if findings:
        add_restrictions(knowledge, findings.renamed({name: name for name in knowledge.entities}))
        runner.publish(survey.tables, doubtful_table([*edges, *facts], least, lexicon, knowledge, ids))
    if previous:
        add_retired(knowledge, previous)
    return knowledge
