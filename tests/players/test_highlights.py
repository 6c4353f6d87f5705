"""What a row says stood out, in new matches and in those of an earlier release."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from games.engine.cards import JACK, RANK
from games.engine.game import start
from games.engine.moves import parse_move
from games.models import EndReason, Match, Rivalry, Seat
from games.services.audit.careers import audit_career
from games.services.matches.highlights import replay_older_matches, seats_without_highlights
from games.services.ratings.first_wins import date_older_wins, undated_rivalries
from games.services.ratings.voiding import void_match
from tests.players.player_pages import placed, profile, reviews, texts
from tests.ratings.results import beat
from tests.stories import finished

pytestmark = pytest.mark.django_db


def marked(player, kind, viewer=None):
    """The words of this highlight, by the match's code."""
    rows = profile(player, viewer).css("li.match")
    return {reviews(row)[0]: found for row in rows if (found := texts(row, f"[data-highlight={kind}]"))}


def move_by_move(match):
    """For each seat of a duel: its basras with a jack, and the most that it trailed by after a round."""
    decks = [tuple(one.deck.split()) for one in match.rounds.order_by("number")]
    game, jacks, behind = start(match.rules, decks[0]), [0, 0], [0, 0]
    for move in match.moves.order_by("ply"):
        game = game.play(parse_move(move.text))
        jacks[move.seat] += bool(game.last.basra) and RANK[game.last.card] == JACK
        if game.turn is None:
            behind = [max(worst, max(game.points) - own) for worst, own in zip(behind, game.points, strict=True)]
        if game.awaits_deal:
            game = game.deal(decks[game.rounds_dealt])
    return list(zip(jacks, behind, strict=True))


# Greedy play to 101 with these secrets' cards has just that highlight.
@pytest.mark.parametrize(("kind", "secret"), [("jack", 119), ("comeback", 16)])
def test_a_highlight_is_stored_when_a_match_ends_and_an_older_match_gains_it(mona, sami, kind, secret):
    match = finished(mona, sami, target=101, secret=secret)
    seats, right = match.seats.order_by("index"), move_by_move(match)
    assert list(seats.values_list("jack_basras", "behind_by")) == right
    # One that does not replay holds up no other.
    placed(mona, sami)

    def shown():
        return {(one, seat.result): list(marked(seat.user, one)) for seat in seats for one in ("jack", "comeback")}

    at_first = shown()
    Seat.objects.update(jack_basras=None, behind_by=None)
    assert not any(shown().values())
    replay_older_matches(timezone.now())

    assert list(seats.values_list("jack_basras", "behind_by")) == right and not seats_without_highlights()
    assert shown() == at_first
    assert [(one, codes) for (one, _), codes in at_first.items() if codes] == [(kind, [match.code])]
    assert not at_first["comeback", "loss"]
    Match.objects.update(end_reason=EndReason.RESIGNED)
    assert not shown()["comeback", "win"]


def test_a_first_win_is_over_each_opponent_once_and_never_over_a_partner(mona, sami, hala, omar):
    placed(sami, mona)
    first = placed(mona, sami).code
    teams = placed(mona, sami, hala, omar, teams=True, places=[1, 2, 1, 2]).code
    bots = placed(mona, "easy", "easy").code
    placed(mona, "easy")

    assert marked(mona, "first-win") == {
        first: ["First win over سامي"],
        teams: [f"First win over {omar.username}"],
        bots: ["First win over Easy bot"],
    }
    delete_account(sami)
    assert set(marked(mona, "first-win")) == {teams, bots}


def test_a_void_passes_the_first_win_on(mona, sami):
    beat(mona, sami), beat(sami, mona), beat(mona, sami)
    first, _, second = Match.objects.order_by("id")

    for match, left in ((first, [second.code]), (second, [])):
        assert list(marked(mona, "first-win")) == [match.code]
        void_match(match.pk, timezone.now())
        assert list(marked(mona, "first-win")) == list(marked(mona, "first-win", mona)) == left
        assert not audit_career(mona.pk)


def test_a_first_win_tells_nobody_else_of_a_private_match(mona, sami):
    private, public = placed(mona, sami, listed=False), placed(mona, sami)

    assert list(marked(mona, "first-win", mona)) == [private.code]
    assert list(marked(mona, "first-win")) == [public.code]


def test_older_records_gain_their_first_wins_and_the_audit_checks_them(mona, sami, hala):
    first = placed(mona, sami)
    placed(hala, mona)
    Rivalry.objects.update(first_won_at=None)
    Rivalry.objects.filter(user=hala).update(wins=5)
    placed(mona, sami)
    assert not marked(mona, "first-win")

    date_older_wins(timezone.now())

    assert list(marked(mona, "first-win")) == [first.code] and not undated_rivalries() and not audit_career(mona.pk)
    Rivalry.objects.filter(user=mona, opponent=sami).update(first_won_at=first.ended_at + timedelta(seconds=1))
    assert audit_career(mona.pk)
