import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus import Document
from kgbuild.corpus.paragraphs import MAX_CHARACTERS, cut_paragraphs

WRAPPED = """\
Garden pests
Slugs are molluscs that feed at night on the leaves of lettuce and of
Hosta, and they hide under stones by day. Gardeners count them among
12. of the worst pests, with the well-
known aphids and the cater-
pillars of moths. They are:
- grey slugs, which are small and feed on the surface of the soil in
  damp weather
- keeled slugs
"""


def texts(text):
    return [paragraph.text for paragraph in cut_paragraphs(Document("d", text))]


def cited(document, paragraph, start, end):
    first, last = map(int, paragraph.cite(start, end).rpartition("char=")[2].split(","))
    return document[first:last]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n"])
def test_wrapped_lines_join_but_headings_and_items_do_not(line_end):
    assert texts(WRAPPED.replace("\n", line_end)) == [
        "Garden pests",
        "Slugs are molluscs that feed at night on the leaves of lettuce and of Hosta, and they hide under "
        "stones by day. Gardeners count them among 12. of the worst pests, with the well-known aphids and "
        "the caterpillars of moths. They are:",
        "grey slugs, which are small and feed on the surface of the soil in damp weather",
        "keeled slugs",
    ]


def test_a_paragraph_on_each_line():
    lines = ["Roses", "Roses are shrubs that " + "climb and " * 20 + "flower", "Tulips are bulbs."]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("\ufeff  a\xa0\tﬁne  cre\u0300me\0 ", "a fine crème"),
        ("\x1b[32mgreen\x1b[0m so\xadil \ud83d", "green soil"),
        ("<b>peas</b>&nbsp;&amp; **beans**, _leeks_.[12]", "peas & beans, leeks."),
        ("snake_case_name, 2 * 3 * 4, a < b > c, AT&T and <script>", None),
        ("data " + "x" * 500 + " ends", "data ends"),
    ],
)
def test_cleaning(raw, clean):
    assert texts(raw) == [clean or raw]


def test_offsets_leave_out_the_markup_around_a_span():
    text = "Intro\n\n  Some   **ﬁne**\ncre\u0300me &amp; tea."
    _, paragraph = cut_paragraphs(Document("d", text))
    assert paragraph.text == "Some fine crème & tea."
    spans = [(0, 4), (5, 9), (10, 15), (18, 22)]
    assert [cited(text, paragraph, *span) for span in spans] == ["Some", "ﬁne", "cre\u0300me", "tea."]


@given(st.text("abC. \n\t\r\xa0\0\xad", max_size=120), st.sampled_from([1, 60]))
def test_every_word_is_where_its_citation_says(piece, repeats):
    text = piece * repeats
    for paragraph in cut_paragraphs(Document("d", text)):
        assert paragraph.text == " ".join(paragraph.text.split())
        assert paragraph.text.isprintable()
        start = 0
        for word in paragraph.text.split():
            found = cited(text, paragraph, start, start + len(word))
            assert [c for c in found if c in "abC."] == list(word)
            assert (found[0], found[-1]) == (word[0], word[-1])
            start += len(word) + 1


@pytest.mark.parametrize("unit", ["J. Smith grows peas. ", "peas and beans "])
def test_long_paragraphs_are_cut_at_sentences_or_else_spaces(unit):
    text = (unit * 1000).strip()
    pieces = list(cut_paragraphs(Document("d", text)))
    assert " ".join(piece.text for piece in pieces) == text
    assert all(MAX_CHARACTERS - 30 < len(piece.text) <= MAX_CHARACTERS for piece in pieces[:-1])
    assert all(piece.text.endswith("peas.") for piece in pieces) == ("." in unit)
    assert all(cited(text, piece, 0, len(piece.text)) == piece.text for piece in pieces)
