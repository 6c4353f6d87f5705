"""What a review needs of a match or an upload, kept so that a long one costs no more to load than a short one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import IntegrityError

from games.engine.record import RecordedRound
from games.engine.record_reader import read_record
from games.engine.replay import Replay, replay
from games.engine.rules import Rules
from games.engine.shuffle import Shuffle
from games.models import Author, Match, Move, Outline, Seat, Status, Upload
from games.services.matches import hints
from games.services.matches.records import MARKS, leavers_of, made_by
from games.services.matches.sql import decks

from .course import LETTERS, Course
from .timeline import Timeline

_MARKED_LETTERS = {None: LETTERS[Author.PERSON]} | {mark: LETTERS[author] for author, mark in MARKS.items()}


def course_of(source: Match | Upload) -> Course:
    """Stores the outline if it is missing. It saves a query to fetch the source with `select_related("outline")`."""
    if isinstance(source, Upload):
        return _of_upload(source)
    return course_of_match(source, list(source.seats.order_by("index")))


def course_of_match(match: Match, seats: Sequence[Seat]) -> Course:
    """For a caller that has the seats, in order."""
    assert match.has_ended and match.started_at is not None
    if outline := getattr(match, "outline", None):
        timeline, authors = _timeline_in(outline, match.rules), outline.timeline["authors"]
    else:
        timeline, authors = _replay_match(match)
        # An ordinary match's review writes nothing, since all its players open it at once.
        if timeline.is_long:
            _store(match_id=match.pk, timeline=timeline.as_dict() | {"authors": authors})
    return Course(
        timeline,
        authors,
        frozenset(seat.index for seat in seats if seat.user_id is None),
        Shuffle(bytes.fromhex(match.secret), tuple(seat.seed for seat in seats)),
        leavers_of(match, seats),
        was_aborted=match.status == Status.ABORTED,
        has_unmarked_hints=hints.are_unmarked(match, seats),
    )


def _timeline_in(outline: Outline, rules: Rules) -> Timeline:
    """An outline that was stored without its basras gains them."""
    timeline = Timeline.from_dict(rules, outline.timeline)
    if "hauls" not in outline.timeline:
        Outline.objects.filter(pk=outline.pk).update(timeline=outline.timeline | timeline.as_dict())
    return timeline


def _replay_match(match: Match) -> tuple[Timeline, str]:
    moves = Move.objects.filter(match=match).order_by("ply").values_list("text", "seat", "author")
    texts, seats, authors = zip(*moves, strict=True) if moves else ((), (), ())
    letters = "".join([LETTERS[each] for each in made_by(match, authors)])
    return Timeline.of(match.rules, decks(match.pk), texts, seats), letters


def _of_upload(upload: Upload) -> Course:
    outline = getattr(upload, "outline", None) or outline_upload(upload, _replay_upload(upload))
    heading = read_record(outline.heading)
    timeline = _timeline_in(outline, heading.rules)
    return Course(
        timeline,
        outline.timeline["authors"],
        frozenset(),
        heading.shuffle,
        heading.left,
        heading.players,
        was_aborted=bool(heading.result and heading.result.aborted),
        has_unmarked_hints=heading.has_unmarked_hints,
    )


def _replay_upload(upload: Upload) -> Replay:
    """An upload stored under a looser check of the shuffle still opens. The browser's check then reports on it."""
    record = read_record(upload.record)
    return replace(replay(replace(record, shuffle=None)), record=record)


def outline_upload(upload: Upload, replayed: Replay) -> Outline:
    """It takes a replay, because a record names no seats and may leave out what a move took."""
    record, games = replayed.record, replayed.positions
    seats = [game.last.seat for game in games if game.last]
    decks = [" ".join(deck) for deck, _ in record.rounds]
    timeline = Timeline.of(record.rules, decks, [str(game.last_move) for game in games[1:]], seats)
    authors = "".join(_MARKED_LETTERS[replayed.mark(game.ply)] for game in games[1:])
    heading = replace(record, rounds=(RecordedRound(record.rounds[0].deck, ()),)).as_json()
    return _store(upload_id=upload.pk, heading=heading, timeline=timeline.as_dict() | {"authors": authors})


def _store(**fields: Any) -> Outline:
    outline = Outline(**fields)
    # Another request may have stored the same, or removed the upload.
    with suppress(IntegrityError):
        Outline.objects.bulk_create([outline], ignore_conflicts=True)
    return outline
