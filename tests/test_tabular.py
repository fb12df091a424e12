import polars as pl
import pytest
from openpyxl import Workbook

from kgbuild.errors import KgbuildError
from kgbuild.tabular import read_lines, read_table, read_text

CLEAN = 'class,member\nsauce,"crème, whipped"\nfruit,pear\n'
ROWS = [
    {"class": "sauce", "member": "crème, whipped", "note": ""},
    {"class": "fruit", "member": "pear", "note": ""},
]


def read(path):
    return read_table(path, ["class", "member"], ["note"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, encoding, line_end):
    path = tmp_path / "t.csv"
    path.write_bytes(CLEAN.replace("\n", line_end).encode(encoding))
    assert read_text(path) == CLEAN
    assert read(path) == ROWS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "sep=;\nMy classes;\n;\nMember ;CLASS\ncrème, whipped;sauce\n\n pear ;fruit\n;\n"),
        ("t.tsv", 'class\tmember\tother\nsauce\tcre\u0300me, whipped\t"odd\nfruit\tpear\t1\n'),
        ("t.csv", f"```csv\n{CLEAN}```\n"),
        ("t.txt", 'class, member,\nsauce, "crème, whipped",\nfruit, pear,'),
        ("t.JSONL", '{"class":"sauce","member":"crème, whipped"}\n \n{"Member":"pear","class":"fruit"}'),
        ("t.json", '[{"class":"sauce","member":"crème, whipped"},\n{"class":"fruit","member":"pear"}]'),
    ],
)
def test_layouts_make_no_difference(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read(tmp_path / name) == ROWS


def test_workbooks_and_parquet(tmp_path):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [[], ["class", "member"], ["sauce", "crème, whipped"], ["fruit", "pear"]]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    pl.DataFrame(ROWS).write_parquet(tmp_path / "t.parquet")
    assert read(tmp_path / "t.xlsx") == read(tmp_path / "t.parquet") == ROWS


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "", "no header row with the columns class, member"),
        ("t.csv", "class,member\nsauce,crème, whipped\n", "Row 2 .* more cells"),
        ("t.csv", "class,member,Member\n", "two columns named member"),
        ("t.jsonl", '{"class": 1}\n{"class"', "not JSON: .* line 2"),
        ("t.xlsx", "text", "not an Excel workbook"),
        ("t.parquet", "text", "not a Parquet file"),
    ],
)
def test_faults_are_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(KgbuildError, match=message):
        read(tmp_path / name)


def test_missing_file(tmp_path):
    with pytest.raises(KgbuildError, match="Cannot read"):
        read_text(tmp_path / "none.txt")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "# Terms\r\n C# \r\n\r\n1,3-butadiene\r\nsweet\xa0pea"),
        ("t.csv", 'C#,\n,\n"1,3-butadiene",\nsweet pea,\n'),
        ("t.csv", "C#\n1,3-butadiene\nsweet pea\n"),
    ],
)
def test_one_item_a_line(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_lines(tmp_path / name) == ["C#", "1,3-butadiene", "sweet pea"]
