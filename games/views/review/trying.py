"""“Try again”: another move in a position of the match, and its grade."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from basra_site.web import limits
from basra_site.web.too_many import try_again_in
from games import naming
from games.analysis.grades import explained
from games.engine.basra import Basra
from games.engine.errors import BasraError
from games.engine.moves import Move, parse_move
from games.services.matches.bot_levels import why_no_search
from games.services.review.queue import grade_now

from .remarks import Remark
from .subject import Subject
from .words import written


class Option(NamedTuple):
    move: Move
    written: SafeString
    href: str
    was_played: bool


class Attempt(NamedTuple):
    name: SafeString
    options: list[Option]
    move: Move | None = None
    remark: Remark | None = None
    refusal: str = ""
    status: int = 200
    # Seconds until the limit on tries allows another.
    wait: int = 0


def is_possible(subject: Subject, ply: int) -> bool:
    return subject.rules.preset.is_basra and ply < subject.last_ply


def attempt(subject: Subject, ply: int, text: str, asker: object) -> Attempt:
    """The moves to choose from and, unless the text is empty, the grade of the one that it names."""
    game = subject.timeline[ply]
    assert isinstance(game, Basra) and game.turn is not None
    view, played = game.observe(game.turn), subject.timeline[ply + 1].last_move
    choosing = Attempt(
        subject.name(game.turn),
        [
            Option(move, written(move), "?" + urlencode({"ply": ply, "try": str(move)}), move == played)
            for move in view.legal_moves()
        ],
    )
    if not text:
        return choosing
    try:
        move = game.play(parse_move(text)).last_move
    except BasraError as error:
        return choosing._replace(refusal=naming.error_text(error), status=400)
    assert move is not None
    if refusal := why_no_search():
        return choosing._replace(refusal=refusal, status=409)
    if wait := limits.spend((limits.SEARCHES, asker)):
        refusal = _("The limit on tries is %(most)s a minute.") % {"most": limits.SEARCHES.most}
        return choosing._replace(refusal=f"{refusal} {try_again_in(wait)}", status=429, wait=wait)
    if grade := grade_now(view, move):
        return choosing._replace(move=move, remark=Remark(explained(grade, game)))
    return choosing._replace(refusal=_("The bots are busy at live tables. Try again in a moment."), status=429)
