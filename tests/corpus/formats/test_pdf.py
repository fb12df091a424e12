import pytest

from kgbuild.errors import KgbuildError

LEFT = [
    "Slugs are molluscs that feed on the",
    "leaves of young plants, and cater-",
    "pillars do much the same to the well-",
]
RIGHT = [
    "known cabbages of the kitchen garden.",
    "Gardeners pick them off by hand or",
    "trust to birds, which will eat all the",
]
LAST = ["pests that they can find on the leaves.", "Thrushes are the best of these birds."]


def pdf(*pages, trailer=""):
    """A file with pages of (left, baseline, size, text), drawn in that order."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        drawn = "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in page)
        objects.append(
            f"<</Type/Page/MediaBox[0 0 600 800]/Resources{font}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF"


def column(left, lines, top=700):
    return [(left, top - 12 * number, 10, line) for number, line in enumerate(lines)]


def page(number, lines):
    return [(50, 770, 10, f"Garden Journal, page {number}"), *lines, (300, 30, 10, str(number))]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_a_paragraph_runs_through_columns_and_pages(paragraphs, write, row_by_row):
    columns = column(50, LEFT) + column(300, RIGHT)
    if row_by_row:
        columns.sort(key=lambda line: -line[1])
    first = page(1, [(50, 730, 14, "Pests"), *columns, (50, 60, 8, "A note on the snail.")])
    second = page(2, [*column(50, LAST), (50, 600, 14, "References"), (50, 580, 10, "Smith wrote a book.")])
    heading, body, note = paragraphs(write("a.pdf", pdf(first, second)))
    assert (heading.text, note.text) == ("Pests", "A note on the snail.")
    assert body.text == " ".join(LEFT + RIGHT + LAST).replace("cater- ", "cater").replace("- ", "-")
    starts = [body.cite(start, start + 5) for start in (0, body.text.index("Thrushes"))]
    assert [cited.partition("&")[0] for cited in [*starts, note.cite(0, 1)]] == [
        f"a.pdf#page={number}" for number in (1, 2, 1)
    ]


def test_scanned_and_encrypted_files_are_named_so(read):
    with pytest.raises(KgbuildError, match="scanned"):
        read("a.pdf", pdf([], [(300, 30, 10, "2")]))
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
    with pytest.raises(KgbuildError, match="encrypted"):
        read("a.pdf", pdf(column(50, LEFT), trailer=lock))
