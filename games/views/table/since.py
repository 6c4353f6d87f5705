"""What has been played at a slow table since the viewer's own last move."""

from django.template.loader import render_to_string
from django.utils import translation

from games.engine.daq_arba import Flip
from games.engine.game import start
from games.engine.moves import parse_move
from games.engine.rounds import Play
from games.models import Author, Move, Status
from games.services.matches.table import Table

from .last_move import draw_move, in_words
from .people import name_of, short_names

MOST_SHOWN = 16


def moves_since_own(table: Table, user_id: int | None) -> list[dict[str, object]]:
    info, own = table.info, table.info.sitter_for(user_id)
    if not (info.days and own and info.status == Status.PLAYING):
        return []
    game = start(info.rules, table.shuffle.deck(info.rules, 0))
    stored = Move.objects.filter(match=table.id, ply__lt=table.ply).order_by("ply")
    since: list[tuple[Play | Flip, str]] = []
    for seat, text, author in stored.values_list("seat", "text", "author"):
        game = game.play(parse_move(text))
        if seat == own.index and author == Author.PERSON:
            since.clear()
        elif game.last:
            since.append((game.last, author))
        if game.awaits_deal:
            game = game.deal(table.shuffle.deck(info.rules, game.rounds_dealt))
    names = short_names(info)
    return [
        {
            "name": names[move.seat],
            "cards": draw_move(move, translation.get_language()),
            "words": in_words(move, name_of(info, info.sitter_at(move.seat))),
            "timed_out": author == Author.TIMEOUT,
        }
        for move, author in since[-MOST_SHOWN:]
    ]


def since_frame(table: Table, user_id: int | None, language: str) -> str:
    """For a page that reconnects. Empty if it has missed nothing."""
    with translation.override(language):
        since = moves_since_own(table, user_id)
        return render_to_string("table/since.html", {"since": since, "ply": table.ply}).strip() if since else ""
