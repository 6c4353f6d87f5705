"""The puzzles that come with the site. `basra puzzles --json` wrote shipped.jsonl.

Add lines to that file but remove none, since links and first tries refer to them.
"""

import json
from datetime import date
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, cast

from django.urls import reverse

from games.analysis.puzzles.solving import Solution
from games.analysis.reasons import Why
from games.engine.basra import Basra
from games.engine.presets import PRESETS
from games.engine.record_reader import read_record
from games.engine.replay import replay


class Puzzle(NamedTuple):
    # Made from the cards and moves, so a link outlives any change to the file's order.
    code: str
    record: str
    solution: Solution
    first_rating: int
    preset: str
    # Why the most tempting move is wrong.
    trap: Why

    def game(self) -> Basra:
        return cast(Basra, replay(read_record(self.record)).game)

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.code])


@cache
def puzzles() -> dict[str, Puzzle]:
    lines = Path(__file__).with_name("shipped.jsonl").read_text(encoding="utf-8").splitlines()
    return {puzzle.code: puzzle for puzzle in map(_read, lines)}


def for_players_of(preset: str) -> list[Puzzle]:
    """Those of the nearest rules. The komi changes a position more than any other rule does."""
    nearest = "egyptian" if PRESETS[preset].komi else "classic"
    return [puzzle for puzzle in puzzles().values() if puzzle.preset == nearest]


def of_the_day(day: date, preset: str) -> Puzzle:
    own = for_players_of(preset)
    return own[day.toordinal() % len(own)]


def _read(line: str) -> Puzzle:
    found = json.loads(line)
    record, rating, trap = found.pop("record"), found.pop("rating"), Why(found.pop("trap"))
    code = sha256(json.dumps(record["rounds"], sort_keys=True).encode()).hexdigest()[:8]
    return Puzzle(code, json.dumps(record), found, rating, record["rules"]["preset"], trap)
