"""Lays a knockout out as one tree, or as several when it is too large for a sheet of paper."""

from collections.abc import Container
from typing import NamedTuple

from django.utils.translation import gettext

from games.features.tournaments.round_names import knockout_round_name

from .board import Row

# A sheet holds six rounds, which is 64 entrants. In a larger field the last five rounds are a tree of their own.
MOST_ROUNDS, CLOSING_ROUNDS = 6, 5


class Vacancy(NamedTuple):
    """A place with no pairing. It names those who have won their way to it, and has a blank for the others."""

    id: str
    names: tuple[str, ...]


class Column(NamedTuple):
    round: int
    name: str
    places: list[Row | Vacancy]


class Tree(NamedTuple):
    # Empty if it is the only one.
    name: str
    columns: list[Column]


def trees_of(played: list[list[Row]], rounds: int, gone: Container[int]) -> list[Tree]:
    """Those in play come first."""
    columns = [_column(played, number, rounds, gone) for number in range(1, rounds + 1)]
    if rounds <= MOST_ROUNDS:
        return [Tree("", columns)]
    early, closing = columns[:-CLOSING_ROUNDS], Tree(gettext("The last 32"), columns[-CLOSING_ROUNDS:])
    count = 2 ** (rounds - MOST_ROUNDS)
    sections = [
        Tree(
            gettext("Section %(number)s of %(count)s") % {"number": index + 1, "count": count},
            [_share(column, index, count) for column in early],
        )
        for index in range(count)
    ]
    return [closing, *sections] if len(played) > len(early) else [*sections, closing]


def _share(column: Column, index: int, count: int) -> Column:
    size = len(column.places) // count
    return column._replace(places=column.places[index * size : (index + 1) * size])


def _column(played: list[list[Row]], number: int, rounds: int, gone: Container[int]) -> Column:
    paired = {row.slot: row for row in played[number - 1]} if number <= len(played) else {}
    through = _winners(played[-1], gone) if played and number == len(played) + 1 else {}
    places = [
        paired.get(slot)
        or Vacancy(f"place-{number}-{slot}", (through.get(2 * slot, ""), through.get(2 * slot + 1, "")))
        for slot in range(2 ** (rounds - number))
    ]
    return Column(number, knockout_round_name(number, rounds), places)


def _winners(rows: list[Row], gone: Container[int]) -> dict[int, str]:
    return {
        row.slot: side.name
        for row in rows
        for entrant, side in zip(row.entrants, row.sides, strict=True)
        if side.score == 1 and entrant not in gone
    }
