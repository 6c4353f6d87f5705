"""The moves of a match that are worth seeing again."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card, Cards

from .summary import SeatSummary, Summary
from .timeline import Timeline

# A match that is too long to list whole shows only its richest basras, and Daq Arba' its largest piles.
MOST_BASRAS, MOST_PILES = 12, 5


class Kind(StrEnum):
    BASRA = "basra"
    PILE = "pile"
    TURN = "turn"
    BEST = "best"


class Moment(NamedTuple):
    # The position after the move. The review's `?ply=` opens there.
    ply: int
    kind: Kind
    seat: int
    card: Card
    # Empty in Daq Arba'.
    takes: Cards
    # A basra's points, or a pile's cards. 0 for the other kinds.
    worth: int = 0


def moments_of(timeline: Timeline, summary: Summary | None = None, own_seat: int | None = None) -> list[Moment]:
    """In order of play. The turning point and the best move need the analysis's summary. It replays no Basra."""
    is_basra = timeline.rules.preset.is_basra
    hauls = sorted(timeline.hauls, key=lambda haul: (-haul[1], timeline.mover(haul[0]) != own_seat))
    if timeline.is_long or not is_basra:
        hauls = hauls[: MOST_BASRAS if is_basra else MOST_PILES]
    found = [(ply, Kind.BASRA if is_basra else Kind.PILE, worth) for ply, worth in hauls]
    if summary and summary["turns"]:
        found.append((max(summary["turns"], key=lambda turn: turn["before"] - turn["after"])["ply"], Kind.TURN, 0))
    if summary and (bests := [seat["best"] for seat in _judged(summary, own_seat) if seat["best"]]):
        found.append((max(bests, key=lambda best: best[1])[0], Kind.BEST, 0))
    return [_moment(timeline, *each) for each in sorted(found)]


def mistakes_of(timeline: Timeline, summary: Summary, own_seat: int | None) -> list[int]:
    """The plies of the chart's dots and of the costliest faults, in order: a player's own, or else everyone's."""
    dots = [ply for ply, _ in summary["dots"] if own_seat in (None, timeline.mover(ply))]
    return sorted({*dots, *(each["ply"] for seat in _judged(summary, own_seat) for each in seat["mistakes"])})


def _judged(summary: Summary, own_seat: int | None) -> list[SeatSummary]:
    return summary["seats"] if own_seat is None else [summary["seats"][own_seat]]


def _moment(timeline: Timeline, ply: int, kind: Kind, worth: int) -> Moment:
    # A flip is written without its card.
    flip = timeline[ply].last if kind is Kind.PILE else None
    card, takes = (flip.card, ()) if flip else timeline.move(ply)
    return Moment(ply, kind, timeline.mover(ply), card, takes, worth)
