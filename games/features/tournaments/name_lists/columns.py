"""Finds the cells of a spreadsheet's rows, and the columns that may hold names."""

import csv
import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from . import words
from .marks import has_letters, tidy

SEPARATORS = "\t;؛|,،:"
MOST_COLUMNS, MOST_COLUMNS_OFFERED = 256, 4
_GAP = re.compile(" {3,}")
_ADDRESS = re.compile(r"\w@\w+[.-]|://|\d:\d\d|\d[-/ ][A-Za-z]{3}[-/ ]\d|\d[eE]\+\d")


def cells_of(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def rows_of(lines: Sequence[str]) -> list[list[str]] | None:
    """None unless most of the lines are rows. A tab is never part of a name, so one is enough."""
    # Three or more columns that are lined up with spaces.
    if 2 * sum(len(_GAP.findall(line.strip())) > 1 for line in lines) > len(lines):
        lines = [_GAP.sub("\t", line.strip()) if set(SEPARATORS).isdisjoint(line) else line for line in lines]
    usual = (one for one in SEPARATORS if 2 * sum(len(cells_of(line, one)) > 1 for line in lines) > len(lines))
    separator = next(usual, "\t" if any("\t" in line.strip() for line in lines) else None)
    return _squared(_rows(lines, separator)) if separator else None


def _rows(lines: Sequence[str], separator: str) -> list[list[str]]:
    """A quoted cell may run over several lines, but a stray quotation mark must not swallow the rest."""
    try:
        return list(
            csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        return [cells_of(line, separator) for line in lines]


def _squared(rows: list[list[str]]) -> list[list[str]]:
    width = min(max(map(len, rows)), MOST_COLUMNS)
    return [row[:width] + [""] * (width - len(row)) for row in rows]


def may_be_a_name(cell: str) -> bool:
    return has_letters(cell) and not _ADDRESS.search(cell)


def title_row(rows: Sequence[list[str]]) -> int | None:
    """The row of the columns' titles, which may have a heading above it."""
    titled = [_holds_titles(row) for row in rows]
    # Players above the titles is a heading, but Player 1 above Player 2 is a name.
    if 2 * sum(titled) > len(rows) + 1 or all(titled):
        return None
    return next((at for at, (own, below) in enumerate(pairwise(titled[:7])) if own and not below), None)


def _holds_titles(row: Sequence[str]) -> bool:
    """One word such as "paid" beside a name does not make it so."""
    cells = [cell.strip() for cell in row if cell.strip()]
    if any(cell.isdecimal() for cell in cells):
        return False
    titles = [cell for cell in cells if len(cell) > 1 and words.is_title(cell)]
    return any(map(words.titles_names, titles)) or 2 * len(titles) > len(cells)


def choices(titles: Sequence[str], rows: Sequence[list[str]], pairs: bool) -> list[tuple[int, ...]]:
    """Each set of columns that could give an entrant, the likeliest first."""
    columns = [[cell and tidy(cell) for cell in column] for column in zip(*rows, strict=True)]
    worded = [place for place, cells in enumerate(columns) if _is_mostly_words(cells)]
    given = [place for place in worded if titles and words.titles_names(titles[place])]
    family = [place for place in worded if titles and words.titles_surnames(titles[place])]
    if not given and any(map(words.titles_names, titles)) and not family:
        return []
    given = [place for place in given if place not in family]
    if len(given) == len(family) == 1 and not pairs:
        return [(given[0], family[0])]
    worded = [place for place in worded if not all(map(words.is_answer, columns[place]))] or worded
    if pairs:
        worded = [place for place in worded if not all(map(words.numbers_a_team, columns[place]))] or worded
    likely = (given or worded[:1] + [place for place in worded[1:] if not _recurs(columns[place])])[
        :MOST_COLUMNS_OFFERED
    ]
    alone: list[tuple[int, ...]] = [(place,) for place in likely]
    if not pairs:
        return [*alone, *list(pairwise(likely))[:1]]
    whole = [one for one in alone if all("+" in cell or "&" in cell for cell in columns[one[0]] if cell)]
    return whole or [*combinations(likely, 2)] or alone


def _is_mostly_words(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and 2 * sum(map(may_be_a_name, filled)) >= len(filled)


def _recurs(cells: Sequence[str]) -> bool:
    """A column of a few values, such as towns, holds no names."""
    filled = [cell for cell in cells if cell]
    return 2 * len(set(filled)) <= len(filled)
