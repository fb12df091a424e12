import re
from pathlib import Path

import pytest

import kgbuild

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL
    )


@pytest.mark.parametrize("query", examples("output.md", "sparql"), ids=lambda query: query.split("WHERE")[0])
def test_the_cookbook_finds_something(garden, query):
    assert kgbuild.load(garden).query(query).rows


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    [example] = examples("commands.md", "python")
    exec(example.replace('"samples/garden"', repr(str(ROOT / "samples" / "garden"))))
    assert "thyme" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
