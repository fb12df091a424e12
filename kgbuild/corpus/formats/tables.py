"""CSV, TSV, Excel and Parquet: a document for each cell of the text columns."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

import polars as pl

from kgbuild.corpus.documents import Document, Skipped, Unreadable
from kgbuild.corpus.formats.records import PROSE_WORDS, TEXT_NAMES
from kgbuild.corpus.streams import check_office_file, on_disk, read_whole, text_lines
from kgbuild.tabular import HEADER_ROWS, Row, column_key, delimited_rows, likeliest_separator, sheets

_SAMPLE_ROWS = 4 * HEADER_ROWS
_NO_TEXT = 'it has no column with text. Name one "text"'


def read_delimited(source: str, stream: IO[bytes]) -> Iterator[Document | Skipped]:
    lines = text_lines(stream)
    sample = list(islice(lines, 5 * _SAMPLE_ROWS))
    separator = likeliest_separator(sample)
    yield from _documents(source, _cells(delimited_rows(chain(sample, lines), separator)), separator)


def read_workbook(source: str, stream: IO[bytes]) -> Iterator[Document | Skipped]:
    data = read_whole(stream)
    check_office_file(data)
    for title, rows in sheets(data):
        try:
            yield from _documents(f"{source}/{title}", _cells(rows))
        except Unreadable as error:
            yield Skipped(f"{source}/{title}", str(error))


def read_parquet(source: str, stream: IO[bytes]) -> Iterator[Document | Skipped]:
    with on_disk(stream) as path:
        table = pl.scan_parquet(path, glob=False, hive_partitioning=False)
        table = table.select(pl.col(pl.String, pl.Categorical).cast(pl.String).fill_null(""))
        header = table.collect_schema().names()
        if not header:
            raise Unreadable(_NO_TEXT)
        rows = (list(row) for batch in table.collect_batches(chunk_size=1000) for row in batch.iter_rows())
        columns = _text_columns(header, sample := list(islice(rows, _SAMPLE_ROWS)))
        for number, cells in enumerate(chain(sample, rows), 1):
            yield from _row_documents(source, number, cells, columns)


def _cells(rows: Iterable[Row]) -> Iterator[list[str]]:
    """The rows that are not empty, without the empty cells at their end."""
    for _, cells in rows:
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield cells


def _documents(source: str, rows: Iterator[list[str]], separator: str = "") -> Iterator[Document | Skipped]:
    """Rows are numbered as in a clean table, where the header is row 1."""
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        raise Unreadable("it is empty")
    top = _header_row(sample)
    header, body, first = sample[top], sample[top + 1 :], 2
    if any(len(cell.split()) >= PROSE_WORDS for cell in header) and "text" not in map(column_key, header):
        header, body, first = [str(column + 1) for column in range(max(map(len, sample)))], sample[top:], 1
    columns = _text_columns(header, body)
    for number, cells in enumerate(chain(body, rows), first):
        if separator and len(cells) > len(header) and len(header) - 1 in columns:
            # The last column's text holds the separator, and nobody put it in quotation marks.
            cells[len(header) - 1 :] = [f"{separator} ".join(cells[len(header) - 1 :])]
        elif separator and len(cells) > len(header):
            yield Skipped(
                f"{source}#row={number}", "it has more cells than the header. Put its text in quotes"
            )
            continue
        yield from _row_documents(source, number, cells, columns)


def _header_row(sample: list[list[str]]) -> int:
    """The row that names a text column, or else the first that is as wide as most: titles are narrower."""
    for number, cells in enumerate(sample[:HEADER_ROWS]):
        if "text" in map(column_key, cells):
            return number
    widths = [sum(map(bool, cells)) for cells in sample]
    usual = max(Counter(widths).items(), key=lambda item: item[::-1])[0]
    top = next(number for number, width in enumerate(widths) if width >= usual)
    # A row of group names may stand above the names of the columns.
    named = (n for n, cells in enumerate(sample[: top + 2]) if set(TEXT_NAMES) & set(map(column_key, cells)))
    return next(named, top)


def _text_columns(header: list[str], sample: list[list[str]]) -> dict[int, str]:
    """The column named `text`, or else all that hold prose, by number, in the order of their names."""
    keys = [column_key(name) for name in header]
    if "text" in keys:
        return {keys.index("text"): "text"}
    words = [[len(row[n].split()) for row in sample if n < len(row) and row[n]] for n in range(len(keys))]
    means = [sum(counts) / max(len(counts), 1) for counts in words]
    # Short sentences count too, in a table that has nothing longer.
    enough = min(PROSE_WORDS, max(*means, PROSE_WORDS / 2))
    columns = [n for n, key in enumerate(keys) if key in TEXT_NAMES or means[n] >= enough]
    if not columns:
        raise Unreadable(_NO_TEXT)
    return {n: keys[n] for n in sorted(columns, key=keys.__getitem__)}


def _row_documents(source: str, number: int, cells: list[str], columns: dict[int, str]) -> Iterator[Document]:
    for column, name in columns.items():
        if column < len(cells) and cells[column]:
            yield Document(f"{source}#row={number}{f'&col={name}' * (len(columns) > 1)}", cells[column])
