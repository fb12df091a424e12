import io

import docx

MARKDOWN = """\
---
title: Front matter
---
# Roses {#roses}
<!-- a comment

over two blocks -->
A [**rose**](https://example.org/rose_(plant) "title") is a `shrub`[^1]
with {{< tip text="thorns" id="x" >}}.![A picture](rose.png)

```python
code = "not prose"
```

> - [x] Prune in <em>winter</em>
>   1. Feed \\*well\\*

Kinds
-----

| Name | Habit |
|---|---|
| Rambler | climbs |

    indented code

[ref]: https://example.org
"""

PAGE = """<!doctype html><title>Site</title><style>p {}</style>
<form class="with-sidebar"><nav>Home</nav><div class="cookie-banner">We use cookies.</div>
<ul><li><a href="/a">About us</a><li><a href="/b">Shop</a></ul>
<h1>Roses</h1><p>A <a href="/r">rose</a> is a
shr<b>ub</b>.<sup><a href="#n">1</a></sup> It takes in CO<sub>2</sub>.<script>track()</script></p>
<p style="display: none">Hidden.</p><pre>code()</pre>
<h2>References</h2><p>Smith, Roses, 1990.</p><h3>Books</h3><p>Jones, Thorns.</p>
<section id="related-plants"><h2>Care</h2><ul><li>Prune in winter<li>Feed in spring</ul></section>
<footer>Copyright</footer></form>"""


def test_markdown_gives_its_prose_with_the_files_offsets(paragraphs, write):
    found = paragraphs(write("a.md", MARKDOWN))
    assert [paragraph.text for paragraph in found] == [
        "Roses",
        "A rose is a shrub with thorns.",
        "Prune in winter",
        "Feed well",
        *["Kinds", "Name", "Habit", "Rambler", "climbs"],
    ]
    for paragraph in found:
        word = paragraph.text.rstrip(".").split()[-1]
        start, place = paragraph.text.rindex(word), MARKDOWN.index(word)
        assert paragraph.cite(start, start + len(word)) == f"a.md#char={place},{place + len(word)}"


def test_html_gives_the_pages_own_text(read):
    assert read("a.html", PAGE) == [
        "Roses",
        "A rose is a shrub. It takes in CO2.",
        *["Care", "Prune in winter", "Feed in spring"],
    ]


def test_word_gives_paragraphs_and_cells(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running header"
    document.add_paragraph("Roses 1", document.styles.add_style("TOC 1", 1))
    document.add_heading("Roses")
    paragraph = document.add_paragraph("A rose is a shr")
    paragraph.add_run("ub.").bold = True
    paragraph.add_run(" Hidden.").font.hidden = True
    document.add_table(1, 1).cell(0, 0).text = "Rambler"
    document.save(data := io.BytesIO())
    assert read("a.docx", data.getvalue()) == ["Roses", "A rose is a shrub.", "Rambler"]


def test_project_gutenberg_gives_only_the_book(paragraphs, write):
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK ROSES ***\n"
    text = f"Licence.\n\n{mark.format('START')}\n[Illustration: A rose.]\n\n{mark.format('END')}Licence."
    [paragraph] = paragraphs(write("a.txt", text))
    assert paragraph.text == "A rose."
    assert paragraph.cite(0, 1) == f"a.txt#char={text.index('A rose')},{text.index(' rose')}"
