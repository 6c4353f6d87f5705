"""Puzzle ratings: a first try is scored as a game of Elo between the player and the puzzle.

They are private and have no leaderboard, since anyone can look an answer up before signing in.
"""

from random import Random

from django.db import transaction

from accounts.models import User
from games.elo import expectation
from games.features.learn.habits import Habit
from games.features.learn.models import FirstTry, PuzzleRating, Solver

from .shipped import Puzzle, for_players_of

FIRST_RATING = 1200
# A rating moves fast at first, and settles over about twenty tries.
FIRST_K, LEAST_K, K_FALL = 60, 20, 2
# The next puzzle is drawn from this many that are nearest to the player's rating.
NEAREST = 40


def rating_of(puzzle: Puzzle) -> float:
    stored = PuzzleRating.objects.filter(pk=puzzle.code).first()
    return stored.rating if stored else puzzle.first_rating


def solver_of(user_id: int | None) -> Solver | None:
    return Solver.objects.filter(pk=user_id).first() if user_id else None


def first_try(user_id: int | None, puzzle: Puzzle) -> FirstTry | None:
    return FirstTry.objects.filter(user=user_id, puzzle=puzzle.code).first() if user_id else None


@transaction.atomic
def rate(user: User, puzzle: Puzzle, *, solved: bool) -> int | None:
    """Return the change in the player's shown rating, or None if this was not their first try."""
    solver, _ = Solver.objects.select_for_update().get_or_create(user=user, defaults={"rating": FIRST_RATING})
    if not FirstTry.objects.get_or_create(user=user, puzzle=puzzle.code, defaults={"solved": solved})[1]:
        return None
    rated, _ = PuzzleRating.objects.select_for_update().get_or_create(
        pk=puzzle.code, defaults={"rating": puzzle.first_rating}
    )
    before, surprise = solver.rating, solved - expectation(solver.rating, rated.rating)
    solver.rating += _k(solver.tries) * surprise
    solver.tries, solver.solved = solver.tries + 1, solver.solved + solved
    solver.save()
    # Anyone can become a new guest, so a guest's try leaves the puzzle as it was.
    if not user.is_guest:
        rated.rating -= _k(rated.tries) * surprise
        rated.tries += 1
        rated.save()
    return round(solver.rating) - round(before)


def choose_next(user_id: int | None, preset: str, after: str, rng: Random, habit: Habit | None = None) -> Puzzle:
    """One that the player has not tried, while there are any, and never the one that they come from."""
    solver = solver_of(user_id)
    own = solver.rating if solver else FIRST_RATING
    tried = set(FirstTry.objects.filter(user=user_id).values_list("puzzle", flat=True)) if solver else set()
    ratings = dict(PuzzleRating.objects.values_list("puzzle", "rating"))
    others = [puzzle for puzzle in for_players_of(preset) if puzzle.code != after]
    others = [puzzle for puzzle in others if not habit or puzzle.trap in habit.reasons]
    fresh = [puzzle for puzzle in others if puzzle.code not in tried]
    if not fresh:
        return rng.choice(others)
    # Many puzzles start with the same rating, and any of them may be drawn.
    rng.shuffle(fresh)
    fresh.sort(key=lambda puzzle: abs(ratings.get(puzzle.code, puzzle.first_rating) - own))
    return rng.choice(fresh[:NEAREST])


def _k(tries: int) -> int:
    return max(LEAST_K, FIRST_K - K_FALL * tries)
