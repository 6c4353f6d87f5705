"""Parses a saved or typed record into a `Record`. `replay` checks whether its moves are legal."""

import re
from typing import Any

from . import loose_json, own_rules, record_keys, record_notes
from .cards import Cards, first_repeat, parse_cards
from .errors import N_, BasraError, RecordError
from .moves import FLIP, Move, parse_move
from .places import REASONS_TO_LEAVE, Leaver
from .presets import DEFAULT_PRESET
from .record import FORMAT, FORMAT_WITH_CHANGES, Mark, Record, RecordedRound
from .record_keys import check_meaning, check_placing, check_spelling
from .record_values import as_flag, as_list, as_number, as_object, as_text, as_word
from .rounds import OPENING_FLOOR
from .rules import Rules
from .shuffle import SEED, Shuffle
from .text import excerpt

# These limits are far above any real match, but low enough that any record is processed quickly.
MOST_ROUNDS = 100
MOST_MOVES_IN_A_ROUND = 60
MOST_FLIPS = 10_000
LONGEST_DECK = 2_000
LONGEST_NAME = 60

_RECORD_KEYS = ("format", "rules", "players", "shuffle", "rounds", "left", "ended_at", "unmarked_hints")
_RULES_KEYS = ("preset", "players", "teams", "jokers", "target")
# Outside the rules, "players" has the names.
_ONLY_IN_RULES = ("preset", "teams", "jokers", "target")

_HEX_64 = re.compile(r"[0-9a-f]{64}")


def in_round(number: int, cause: BasraError) -> RecordError:
    return RecordError(N_("round %(round)s: %(cause)s"), round=number, cause=cause)


def in_move(round_number: int, number: int, cause: BasraError) -> RecordError:
    return RecordError(N_("round %(round)s, move %(move)s: %(cause)s"), round=round_number, move=number, cause=cause)


def read_record(source: bytes | str) -> Record:
    document = loose_json.load(source)
    if not isinstance(document, dict):
        raise RecordError(N_("a record is one JSON object, with its rules and its rounds"))
    written_format = as_word(_field(document, "format", FORMAT_WITH_CHANGES), "format")
    if written_format not in (FORMAT, FORMAT_WITH_CHANGES):
        raise RecordError(
            N_("the format is “%(found)s”; this version reads %(known)s"),
            found=excerpt(written_format),
            known=f"{FORMAT}, {FORMAT_WITH_CHANGES}",
        )
    match document.get("rounds"):
        case [dict() as first, *_] if "flips" not in first:
            check_meaning(document, (*_RECORD_KEYS, "moves"), record_keys.IN_ROUND, home=first)
    check_spelling(document, _RECORD_KEYS)
    check_meaning(document, _RECORD_KEYS, record_keys.IN_RECORD)
    written_rules = as_object(_field(document, "rules", {}), "rules")
    check_placing(document, written_rules, _ONLY_IN_RULES, "rules")
    check_meaning(document, _RECORD_KEYS, record_keys.BESIDE_RULES, home=written_rules)
    if written_format == FORMAT_WITH_CHANGES:
        _check_changes_are_found(document, written_rules)
    elif any(map(_has_own_rules, (written_rules, *written_rules.values(), document.get("changes")))):
        raise RecordError(N_("a record with “changes” needs the format %(format)s"), format=FORMAT_WITH_CHANGES)
    else:
        written_rules = written_rules | {"changes": None}
    rules = _rules(written_rules)
    rounds = as_list(_required(document, "rounds"), "rounds")
    if not 0 < len(rounds) <= MOST_ROUNDS:
        raise RecordError(N_("a record needs from 1 to %(most)s rounds"), most=MOST_ROUNDS)
    if len(rounds) > 1 and not rules.preset.is_basra:
        raise in_round(2, RecordError(N_("Daq Arba' is one round, with no teams and no target")))
    if isinstance(rounds[0], dict):
        check_placing(document, rounds[0], ("moves",) if rules.preset.is_basra else ("flips",), "rounds")
    for inner in (written_rules, *rounds):
        if isinstance(inner, dict):
            _check_nothing_strayed(inner, document, written_rules)
    record_notes.check_marks_are_in_rounds(document)
    played = tuple(_round(rules, number, fields) for number, fields in enumerate(rounds, 1))
    return Record(
        rules,
        played,
        _players(rules, document.get("players")),
        _shuffle(rules, document.get("shuffle")),
        _leavers(rules, as_list(_field(document, "left", []), "left")),
        _marks(rules, played, rounds),
        record_notes.ended_at(document.get("ended_at")),
        record_notes.outcome(rules, document.get("result")),
        as_flag(document.get("unmarked_hints"), "unmarked_hints"),
    )


def _field(fields: dict[str, Any], key: str, default: object) -> Any:
    return default if fields.get(key) is None else fields[key]


def _required(fields: dict[str, Any], key: str) -> Any:
    if fields.get(key) is None:
        raise RecordError(N_("“%(key)s” is missing"), key=key)
    return fields[key]


def _has_own_rules(value: object) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(own_rules.KEYS)


def _check_nothing_strayed(inner: dict[str, Any], document: dict[str, Any], rules: dict[str, Any]) -> None:
    """`inner` is the rules, or a round."""
    check_placing(inner, rules, _ONLY_IN_RULES, "rules")
    for key in ("left", "shuffle"):
        if isinstance(inner.get(key), list | dict) and inner[key] and not document.get(key):
            raise RecordError(N_("“%(key)s” belongs at the top of the record, beside “rounds”"), key=key)


def _check_changes_are_found(document: dict[str, Any], rules: dict[str, Any]) -> None:
    """Changes that went unread would give a wrong score."""
    check_placing(document, rules, ("changes",), "rules")
    check_spelling(rules, ("changes",))
    check_meaning(
        rules, ("changes",), {"changes": record_keys.Meaning(r"change|custom|override", dict, _has_own_rules)}
    )
    check_placing(rules, as_object(_field(rules, "changes", {}), "changes"), own_rules.KEYS, "changes")


def _rules(fields: dict[str, Any]) -> Rules:
    check_spelling(fields, _RULES_KEYS)
    check_meaning(fields, (*_RULES_KEYS, *own_rules.KEYS), record_keys.IN_RULES)
    teams = as_flag(fields.get("teams"), "teams")
    numbers = {
        key: as_number(fields[key], key) for key in ("players", "jokers", "target") if fields.get(key) is not None
    }
    preset = as_word(_field(fields, "preset", DEFAULT_PRESET.name), "preset")
    return Rules.of(preset, teams=teams, changes=fields.get("changes"), **numbers)


def _one_for_each_seat(rules: Rules, value: object, key: str) -> list[Any]:
    entries = as_list(value, key)
    if len(entries) != rules.players:
        raise RecordError(
            N_("“%(key)s” needs one entry for each of the %(players)s seats in the rules"),
            key=key,
            players=rules.players,
        )
    return entries


def _players(rules: Rules, value: object) -> tuple[str, ...] | None:
    if value is None:
        return None
    return tuple(_name(as_text(name, "players")) for name in _one_for_each_seat(rules, value, "players"))


def _name(written: str) -> str:
    visible = "".join(character for character in written if character.isprintable() or character.isspace())
    if len(name := " ".join(visible.split())) > LONGEST_NAME:
        template = N_("“%(name)s” is too long; a name has at most %(most)s characters")
        raise RecordError(template, name=excerpt(name), most=LONGEST_NAME)
    return name


def _shuffle(rules: Rules, value: object) -> Shuffle | None:
    if value is None:
        return None
    fields = as_object(value, "shuffle")
    check_spelling(fields, ("commitment", "secret", "seeds"))
    digests = {key: as_word(_required(fields, key), key) for key in ("commitment", "secret")}
    for key, digest in digests.items():
        if not _HEX_64.fullmatch(digest):
            raise RecordError(N_("the shuffle's “%(key)s” must be 64 hex digits"), key=key)
    seeds = tuple(as_word(seed, "seeds") for seed in _one_for_each_seat(rules, _required(fields, "seeds"), "seeds"))
    if not all(seed == "" or SEED.fullmatch(seed) for seed in seeds):
        raise RecordError(N_("each of the shuffle's seeds must be 32 hex digits, or empty"))
    shuffle = Shuffle(bytes.fromhex(digests["secret"]), seeds)
    if shuffle.commitment != digests["commitment"]:
        raise RecordError(N_("the shuffle's secret does not match its commitment"))
    return shuffle


def _leavers(rules: Rules, entries: list[Any]) -> tuple[Leaver, ...]:
    leavers: dict[int, Leaver] = {}
    for entry in entries:
        fields = as_object(entry, "left")
        check_spelling(fields, ("seat", "ply", "why", "concedes"))
        seat, why = as_number(_required(fields, "seat"), "seat"), as_word(_required(fields, "why"), "why")
        if seat >= rules.players or seat in leavers:
            raise RecordError(N_("“left” must name seats of this table, counted from 0, once each"))
        if why not in REASONS_TO_LEAVE:
            raise RecordError(N_("a leaver's “why” must be resigned or timeout"))
        concedes = as_flag(fields.get("concedes"), "concedes")
        leavers[seat] = Leaver(seat, as_number(_required(fields, "ply"), "ply"), why, concedes)
    return tuple(leavers.values())


def _round(rules: Rules, number: int, value: object) -> RecordedRound:
    try:
        fields = as_object(value, "rounds")
        # Daq Arba' may have either "flips" or a list of moves.
        if rules.preset.is_basra:
            check_spelling(fields, ("deck", "moves"))
        else:
            check_spelling(fields, ("deck",) if fields.keys() & {"flips", "moves"} else ("deck", "flips", "moves"))
        deck = _deck(rules, _required(fields, "deck"))
        if rules.preset.is_basra:
            check_meaning(fields, ("deck", "moves", "flips"), record_keys.IN_ROUND)
        elif not fields.get("moves"):
            check_meaning(fields, ("deck", "moves", "flips"), record_keys.IN_FLIPPED_ROUND)
        if "flips" in fields and rules.preset.is_basra:
            raise RecordError(N_("flip is a move of Daq Arba' only"))
        if "flips" in fields:
            return RecordedRound(deck, (FLIP,) * min(as_number(fields["flips"], "flips"), MOST_FLIPS))
        written = as_list(_field(fields, "moves", []), "moves")
    except BasraError as error:
        raise in_round(number, error) from None
    # Any real round ends before these limits, so the replay still reports the first extra move of a truncated list.
    limit = MOST_MOVES_IN_A_ROUND if rules.preset.is_basra else MOST_FLIPS
    return RecordedRound(deck, tuple(_move(number, index, text) for index, text in enumerate(written[:limit], 1)))


def _marks(rules: Rules, rounds: tuple[RecordedRound, ...], written: list[dict[str, Any]]) -> dict[int, Mark]:
    """A record may be cut short to get a position. The marks of the moves that went are then dropped."""
    marks: dict[int, Mark] = {}
    start = 0
    for number, ((deck, moves), fields) in enumerate(zip(rounds, written, strict=True), 1):
        try:
            check_spelling(fields, ("made_by",))
            longest = len(deck) - OPENING_FLOOR if rules.preset.is_basra else MOST_FLIPS
            found = record_notes.marks(fields.get("made_by"), longest)
        except BasraError as error:
            raise in_round(number, error) from None
        marks |= {start + move: mark for move, mark in found.items() if move <= len(moves)}
        start += len(moves)
    return marks


def _move(round_number: int, number: int, value: object) -> Move:
    try:
        return parse_move(as_text(value, "moves"))
    except BasraError as error:
        raise in_move(round_number, number, error) from None


def _deck(rules: Rules, value: object) -> Cards:
    if isinstance(value, list):
        value = " ".join(as_text(card, "deck") for card in value)
    text = " ".join(as_text(value, "deck").split())
    if len(text) > LONGEST_DECK:
        raise RecordError(N_("the deck has far too many cards"))
    deck, fresh = parse_cards(text), rules.fresh_deck()
    if repeat := first_repeat(deck):
        raise RecordError(N_("the deck has %(card)s twice"), card=repeat)
    if invalid := next((card for card in deck if card not in fresh), None):
        raise RecordError(N_("the deck has %(card)s, which these rules do not use"), card=invalid)
    if missing := [card for card in fresh if card not in deck]:
        raise RecordError(N_("the deck is missing %(cards)s"), cards=excerpt(" ".join(missing)))
    return deck
