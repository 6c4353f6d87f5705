"""A tournament's standings and rounds, as its page, its JSON and its CSV show them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.extension import portrait, portrait_of
from games.features.tournaments.formats.standings import Standing, standings
from games.features.tournaments.formats.state import WIN
from games.features.tournaments.models import Entrant, Game, How, Tournament
from games.features.tournaments.store import seeded, state_of

_OF_PEOPLE = ("username", "guest_name", "deleted_at", "avatar")
_NAMES = [f"{who}__{column}" for who in ("user", "partner") for column in _OF_PEOPLE]
_OF_ENTRANTS = ["tournament", "name", "regular", "withdrawn", "on_podium", *_NAMES]


class Side(NamedTuple):
    name: str
    score: float | None
    points: int | None
    is_disqualified: bool
    never_came: bool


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

    @property
    def points_mislead(self) -> bool:
        """The winner was not ahead, as when the other side resigned or ran out of time."""
        winner, *others = sorted(self.sides, key=lambda side: side.score != 1)
        return winner.score == 1 and any((one.points or 0) >= (winner.points or 0) for one in others)


class Line(NamedTuple):
    """An entrant's line of the standings."""

    entrant: int
    name: str
    faces: SafeString
    place: int
    score: float
    opponents: float
    difference: int
    # The `TieBreak`, if one set them apart from others on their score.
    tie_break: str
    is_shared: bool
    is_withdrawn: bool
    is_disqualified: bool
    never_came: bool
    # Whether their results are left out of everyone's score.
    is_left_out: bool

    @property
    def has_score(self) -> bool:
        return not (self.is_disqualified or self.never_came)

    @property
    def note(self) -> str:
        """Why they stand where they do, if the score does not say."""
        if self.is_disqualified:
            return gettext("Disqualified")
        if self.never_came:
            return gettext("Came to no match")
        notes = [gettext("Withdrawn")] if self.is_withdrawn else []
        if self.is_left_out:
            notes.append(gettext("Came to fewer than half, so results do not count"))
        elif self.tie_break == "opponents":
            notes.append(gettext("Placed by opponents' scores"))
        elif self.tie_break == "difference":
            notes.append(gettext("Placed by points difference"))
        elif self.tie_break == "seed":
            notes.append(gettext("Placed by seeding"))
        return " · ".join(notes)


# Each place, with the name and the faces of everyone who shares it.
Podium = list[tuple[int, list[tuple[str, SafeString]]]]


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
    def standings(self) -> list[Line]:
        rows = [row for row in standings(self.state) if row.entrant in self.names]
        if not self.tournament.round:
            rows = [row._replace(place=place) for place, row in enumerate(rows, 1)]
        sharing = Counter(row.place for row in rows)
        return [self._line(row, sharing[row.place] > 1) for row in rows]

    def _line(self, row: Standing, is_shared: bool) -> Line:
        entrant = self.entrants[row.entrant]
        return Line(
            row.entrant,
            self.names[row.entrant],
            _faces(entrant),
            *(row.place, row.score, row.opponents, row.difference),
            tie_break=row.tie_break.value,
            is_shared=is_shared,
            is_withdrawn=entrant.withdrawn,
            is_disqualified=row.is_disqualified,
            never_came=row.never_came,
            is_left_out=row.is_left_out,
        )

    @property
    def podium(self) -> Podium:
        lines = [line for line in self.standings if self.entrants[line.entrant].on_podium]
        places = {place: [(line.name, line.faces) for line in lines if line.place == place] for place in (1, 2, 3)}
        return [(place, names) for place, names in places.items() if names]

    @cached_property
    def played_rounds(self) -> list[list[Row]]:
        games = Game.objects.filter(pairing__tournament=self.tournament).order_by("match")
        latest = games.values_list("pairing", "match__code", "ended")
        tables = {pk: (code, not ended) for pk, code, ended in latest}
        disqualified = {line.entrant for line in self.standings if line.is_disqualified}
        never_came = {line.entrant for line in self.standings if line.never_came}
        rounds: list[list[Row]] = [[] for _ in range(self.tournament.round)]
        for pairing, meeting in zip(self.pairings, self.state.meetings, strict=True):
            if pairing.round > len(rounds):
                break
            code, is_live = tables.get(pairing.pk, ("", False))
            how, points = (How.FORFEIT, []) if meeting.is_awarded else (pairing.how, pairing.points)
            entrants, halves = meeting.sides, meeting.halves
            sides = [
                Side(
                    self.names.get(side, ""),
                    halves[index] / WIN if halves else None,
                    points[index] if points else None,
                    side in disqualified,
                    side in never_came,
                )
                for index, side in enumerate(entrants)
            ]
            rounds[pairing.round - 1].append(
                Row(pairing.pk, pairing.slot, how, entrants, tuple(sides), code, is_live, meeting.is_void)
            )
        return rounds


def _faces(entrant: Entrant) -> SafeString:
    if entrant.regular:
        return portrait_of(entrant.regular)
    if entrant.user:
        return SafeString("".join(one.portrait for one in (entrant.user, entrant.partner) if one))
    return portrait("", entrant.pk, entrant.name)
