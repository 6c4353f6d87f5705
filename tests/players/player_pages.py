"""Reading profiles and leaderboards as a visitor would, and quick ways to give players a past."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from games.models import Match, Rating, Seat
from games.services.ratings.careers import count_match


def visit(path, viewer=None, headers=None, **query):
    client = Client()
    if viewer:
        client.force_login(viewer)
    response = client.get(path, query, headers=headers)
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def profile(player, viewer=None, **query):
    return visit(f"/u/{player.username}/", viewer, **query)


def words(node):
    return " ".join(node.text(separator=" ").split())


def texts(page, selector):
    return [words(node) for node in page.css(selector)]


def reviews(page):
    """The codes of the matches listed."""
    return [link.attributes["href"].split("/")[2] for link in page.css('a[href$="/review/"]')]


def rated(who, value, matches=10, days_ago=0, pool="duel", gain=0):
    user = User.objects.create(username=who) if isinstance(who, str) else who
    played = timezone.now() - timedelta(days=days_ago)
    Rating.objects.create(
        user=user,
        pool=pool,
        value=value,
        matches=matches,
        provisional=matches < 10,
        last_played_at=played,
        month=played.date().replace(day=1),
        month_gain=gain,
    )
    return user


def placed(*sitters, places=None, preset="classic", listed=True, teams=False, ended=None):
    """An ended match without its moves. Sitters are people or bot levels, placed in order unless told."""
    ended, places = ended or timezone.now(), places or range(1, len(sitters) + 1)
    first = "draw" if list(places).count(1) > 1 + teams else "win"
    match = Match.objects.create(
        preset=preset,
        players=len(sitters),
        teams=teams,
        jokers=0,
        target=0,
        pace=30,
        listed=listed,
        wants_rated=False,
        status="finished",
        started_at=ended,
        ended_at=ended,
    )
    seats = [
        Seat(
            match=match,
            index=index,
            ended_at=ended,
            preset=preset,
            rated=False,
            in_team=teams,
            result=first if place == 1 else "loss",
            place=place,
            points=60 // place,
            basras=3 if place == 1 else 0,
            rounds=2,
            **{"bot" if isinstance(sitter, str) else "user": sitter},
        )
        for index, (sitter, place) in enumerate(zip(sitters, places, strict=True))
    ]
    for seat in seats:
        seat.note_bots_against(seats, teams)
    Seat.objects.bulk_create(seats)
    count_match(match.pk)
    return match
