"""A tournament's standings and rounds, as its page, its JSON and its CSV show them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, pgettext

from games.features.tournaments.formats.standings import Standing, standings
from games.features.tournaments.formats.state import WIN, Format
from games.features.tournaments.models import Game, How, Stage, Tournament
from games.features.tournaments.store import seeded, state_of

_OF_PEOPLE = ("username", "guest_name", "deleted_at", "avatar")
_NAMES = [f"{who}__{column}" for who in ("user", "partner") for column in _OF_PEOPLE]
_OF_ENTRANTS = ["tournament", "name", "withdrawn", "on_podium", *_NAMES]


class Side(NamedTuple):
    name: str
    score: float | None
    points: int | None


class Row(NamedTuple):
    id: int
    slot: int
    how: str
    entrants: tuple[int, ...]
    sides: tuple[Side, ...]
    # The code of its latest table, and whether that is still open.
    code: str
    is_live: bool
    is_void: bool

    @property
    def table(self) -> str | None:
        return reverse("table", args=[self.code]) if self.code else None


class Round(NamedTuple):
    name: str
    # In a knockout, None for a place in the bracket that is empty or not yet filled.
    rows: list[Row | None]


@dataclass
class Board:
    tournament: Tournament

    def __post_init__(self) -> None:
        # The pairings are read first: entrants are only added once play has begun.
        self.pairings = list(self.tournament.pairings.order_by("round", "slot"))
        self.state = state_of(self.tournament, self.pairings)
        entrants = seeded(self.tournament).select_related("user", "partner").only(*_OF_ENTRANTS)
        self.entrants = {one.pk: one for one in entrants}
        self.names = {pk: str(entrant) for pk, entrant in self.entrants.items()}

    @cached_property
    def standings(self) -> list[tuple[str, Standing, bool]]:
        """Each with the entrant's name, and whether they have withdrawn."""
        rows = [row for row in standings(self.state) if row.entrant in self.names]
        if self.tournament.status == Stage.OPEN:
            rows = [row._replace(place=place) for place, row in enumerate(rows, 1)]
        return [(self.names[row.entrant], row, self.entrants[row.entrant].withdrawn) for row in rows]

    @property
    def podium(self) -> list[tuple[int, list[tuple[str, list[str]]]]]:
        """Each place, with the names and faces of those who share it."""
        rows = [(name, row) for name, row, _ in self.standings if self.entrants[row.entrant].on_podium]
        places = {
            place: [(name, self._faces(row.entrant)) for name, row in rows if row.place == place] for place in (1, 2, 3)
        }
        return [(place, names) for place, names in places.items() if names]

    def _faces(self, entrant_id: int) -> list[str]:
        entrant = self.entrants[entrant_id]
        return [one.portrait for one in (entrant.user, entrant.partner) if one]

    @cached_property
    def played_rounds(self) -> list[list[Row]]:
        games = Game.objects.filter(pairing__tournament=self.tournament).order_by("match")
        latest = games.values_list("pairing", "match__code", "ended", "match__voided_at")
        tables = {pk: (code, not ended, bool(voided_at)) for pk, code, ended, voided_at in latest}
        rounds: list[list[Row]] = [[] for _ in range(self.tournament.round)]
        for pairing, meeting in zip(self.pairings, self.state.meetings, strict=True):
            if pairing.round > len(rounds):
                break
            code, is_live, is_void = tables.get(pairing.pk, ("", False, False))
            is_void = is_void and pairing.how == How.PLAYED
            entrants, halves = meeting.sides, meeting.halves
            sides = [
                Side(
                    self.names.get(side, ""),
                    halves[index] / WIN if halves else None,
                    pairing.points[index] if pairing.points else None,
                )
                for index, side in enumerate(entrants)
            ]
            rounds[pairing.round - 1].append(
                Row(pairing.pk, pairing.slot, pairing.how, entrants, tuple(sides), code, is_live, is_void)
            )
        return rounds


def rounds_of(played: list[list[Row]], format: str, total: int) -> list[Round]:
    if format != Format.KNOCKOUT:
        return [Round(_round_name(number), [*rows]) for number, rows in enumerate(played, 1)]
    rounds = []
    for number in range(1, total + 1):
        by_slot = {row.slot: row for row in played[number - 1]} if number <= len(played) else {}
        late = {0: gettext("Final"), 1: gettext("Semi-finals"), 2: gettext("Quarter-finals")}
        slots = range(2 ** (total - number))
        rounds.append(Round(late.get(total - number) or _round_name(number), [by_slot.get(slot) for slot in slots]))
    return rounds


def _round_name(number: int) -> str:
    return pgettext("tournament", "Round %(number)s") % {"number": number}
