import json

import pytest

from kgbuild.argtypes.pairs import read_pairs, type_name

PAIRS = """Subject;Object;Label
wine;bottle;yes
milk;jug;yes
beer;barrel;yes
apples;basket;yes
label#4;bottle;no
idea;book;no
student;school;no
wine;dinner;no
"""


@pytest.fixture
def rules(run, tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS)
    status, output, _ = run(
        "types", "learn", tmp_path / "pairs.csv", "-o", tmp_path / "rules.json", "--format", "json"
    )
    assert status == 0
    assert sum(rule["support"] for rule in json.loads(output)) >= 4
    return tmp_path / "rules.json"


@pytest.mark.parametrize("options", [[], ["--paper"]])
def test_a_table_of_pairs_is_learned_and_every_example_answered(run, rules, tmp_path, options):
    (tmp_path / "new.csv").write_text("id,subject,object\na,ale,barrel\nb,teacher,college\nc,zzz,qqq\n")
    status, output, _ = run("types", "predict", rules, tmp_path / "new.csv", *options)
    assert (status, output) == (0, "a\ttrue\nb\tfalse\nc\tfalse\n")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("subject,object,label\nwine,bottle,true\n", "are all true"),
        ("subject,object,label\nwine,bottle,perhaps\n", "Write true or false"),
        ("subject,object\nwine,bottle\n", "has no label"),
        ("subject,object,label\nwine,,true\n", "lacks its subject or its object"),
        ("subject,object,label\n", "has no pairs"),
    ],
)
def test_bad_training_data_is_named(run, tmp_path, table, message):
    (tmp_path / "pairs.csv").write_text(table)
    status, _, said = run("types", "learn", tmp_path / "pairs.csv", "-o", tmp_path / "rules.json")
    assert (status, message in said, (tmp_path / "rules.json").exists()) == (2, True, False)


def test_another_file_is_not_taken_for_rules(run, rules):
    status, _, said = run("types", "predict", rules.with_name("pairs.csv"), rules.with_name("pairs.csv"))
    assert (status, "holds no rules" in said) == (2, True)


def test_semeval_lines_give_senses_in_the_order_of_the_roles(tmp_path):
    (tmp_path / "task.txt").write_bytes(
        '007 "The <e1>thieves</e1> of the café used a <e2>bar</e2>."\r\n'
        'WordNet(e1) = "?", WordNet(e2) = "bar%1:06:00::, Instrument-Agency(e2, e1) = "?", Query = "a *"\r\n'
        "Comment: none\r\n".encode("cp1252")
    )
    [pair] = read_pairs(tmp_path / "task.txt")
    assert (pair.id, pair.relation, pair.holds) == ("007", "Instrument-Agency", None)
    assert list(map(type_name, pair.types)) == ["bar#3", "thief#1"]
    assert pair.marked.text[slice(*pair.marked.first)] == "bar"


def test_semeval_2007(run, shared, tmp_path):
    task = shared / "data" / "gold" / "semeval2007-task4"
    assert run("types", "learn", task / "train" / "relation-7-train.txt", "-o", tmp_path / "r.json")[0] == 0
    output = run("types", "predict", tmp_path / "r.json", task / "key" / "relation-7-score.txt")[1]
    gold = [f"{p.id}\t{str(p.holds).lower()}" for p in read_pairs(task / "key" / "relation-7-score.txt")]
    assert sum(map(str.__eq__, output.splitlines(), gold)) >= 0.72 * len(gold)
    assert len(output.splitlines()) == len(gold) == 74
    status, _, said = run("types", "predict", tmp_path / "r.json", task / "key" / "relation-1-score.txt")
    assert (status, "has rules for 'Content-Container'" in said) == (2, True)


def test_shapes_of_a_build(run, garden, tmp_path):
    assert run("types", "shapes", garden, "-o", tmp_path / "shapes.ttl")[0] == 0
    assert "sh:targetClass" in (tmp_path / "shapes.ttl").read_text(encoding="utf-8")
    assert run("types", "shapes", garden, "-o", garden)[0] == 2
