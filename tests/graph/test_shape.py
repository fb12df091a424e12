import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.graph.selection import most_important
from kgbuild.graph.shape import keep_only, settle
from kgbuild.knowledge import Entity, Grounds, Header, IsA, Knowledge, Link

NAMES = "ABCDEFGH"
names = st.sampled_from(NAMES)
edge_lists = st.lists(st.tuples(names, names, st.integers(50, 99).map(lambda n: n / 100)), max_size=20)


def settled(edges, least=0.0, links=()):
    is_a = [IsA(child, parent, Grounds(confidence, ("pattern",))) for child, parent, confidence in edges]
    knowledge = Knowledge(Header("https://example.org/t#"), {n: Entity(n) for n in NAMES}, is_a, list(links))
    settle(knowledge, least)
    return knowledge


@given(edge_lists)
def test_the_asserted_edges_are_the_reduction_of_a_dag(edges):
    knowledge = settled(edges)
    everything = nx.DiGraph(edge[:2] for edge in knowledge.is_a)
    assert set(knowledge.taxonomy().edges) == set(nx.transitive_reduction(everything).edges)


@given(edge_lists)
def test_an_edge_goes_only_for_a_cycle_of_edges_at_least_as_strong(edges):
    kept = settled(edges).is_a
    for child, parent, confidence in edges:
        if child != parent and (child, parent) not in {edge[:2] for edge in kept}:
            stronger = nx.DiGraph(edge[:2] for edge in kept if edge.grounds.confidence >= confidence)
            assert nx.has_path(stronger, parent, child)


@given(edge_lists, st.randoms())
def test_the_order_of_edges_does_not_matter(edges, random):
    assert settled(edges) == settled(random.sample(edges, len(edges)))


@given(edge_lists)
def test_a_later_cut_off_is_the_same_as_an_early_one(edges):
    later = settled(edges)
    settle(later, 0.75)
    assert later == settled(edges, 0.75)


@given(edge_lists, st.sets(names))
def test_keeping_some_entities_keeps_exactly_their_ancestry(edges, kept):
    whole = settled(edges)
    before, after = whole.taxonomy(), keep_only(whole, kept).taxonomy()
    assert {n: nx.descendants(after, n) for n in after} == {n: nx.descendants(before, n) & kept for n in kept}


@given(edge_lists, st.integers(1, 8))
def test_the_most_important_classes_stay_connected(edges, most):
    knowledge = settled(edges)
    graph, kept = (
        knowledge.taxonomy(),
        most_important(knowledge, dict(zip(NAMES, range(8), strict=True)), most),
    )
    assert 0 < len(kept) <= most
    assert all(not graph.succ[name] or kept & {*graph.succ[name]} for name in kept)


def test_an_entity_without_a_sense_is_linked_to_the_nearest_one_above():
    link = Link("C", "14070360-n", "i1", True, Grounds(0.9, ("sense",)))
    links = settled([("A", "B", 0.9), ("B", "C", 0.99)], 0.85, [link]).links
    assert [(own.entity, own.close, own.grounds.confidence) for own in links] == [
        ("C", True, 0.9),
        ("B", False, 0.89),
    ]
