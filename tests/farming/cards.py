"""Plays a match and grades it, with no database."""

from collections.abc import Callable
from typing import NamedTuple

from games.analysis.grades import grade
from games.analysis.level.choices import Evidence
from games.bots.arena import Player, play_match
from games.engine.places import places
from games.engine.rules import Rules

# Grading with a fifth of the site's samples blurs only the smallest losses.
ROUGHLY = 0.2


def stays(view):
    return False


class Sitter(NamedTuple):
    # A person's, or a regular's id.
    name: str
    play: Player
    # Asked at each of its turns. Only in a duel.
    resigns: Callable = stays
    # Of the grading. A regular's moves are not graded.
    effort: float = ROUGHLY


class Dealt(NamedTuple):
    """A match that has been played."""

    rules: Rules
    names: list[str]
    ply: int
    # By side.
    points: tuple[int, ...]
    places: tuple[int, ...]
    # The seat that resigned.
    leaver: int | None
    # For each person's seat, by round.
    evidence: dict[int, list[Evidence]]


def lead_of(view):
    own, other = (banked + now.points for banked, now in zip(view.banked_points, view.scores, strict=True))
    return other - own if view.rules.side_of(view.seat) else own - other


def play_out(sitters, seed, preset="classic"):
    """Two sitters play a duel, and four play in teams."""
    rules = Rules.of(preset, len(sitters), len(sitters) == 4)
    choices = {seat: {} for seat, sitter in enumerate(sitters) if sitter.effort}
    view = leaver = None
    for game in play_match(rules, [sitter.play for sitter in sitters], seed):
        if view and view.seat in choices:
            choice = grade(view, game.last_move, effort=sitters[view.seat].effort).choice
            choices[view.seat].setdefault(view.round_number, []).append(choice)
        if game.turn is not None:
            view = game.observe(game.turn)
            if rules.players == 2 and sitters[game.turn].resigns(view):
                leaver = game.turn
                break
    placed = places(rules, game.standings(), {leaver} - {None})
    evidence = {seat: [Evidence.of(filter(None, one)) for one in rounds.values()] for seat, rounds in choices.items()}
    return Dealt(rules, [sitter.name for sitter in sitters], game.ply, game.points, placed, leaver, evidence)
