"""The panel from which the browser checks the shuffle."""

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.models import Match
from games.services.matches.origins import TABLE, origin_of
from games.views.common.rendering import cached, joined, macros

from .subject import Subject


def draw_shuffle_panel(subject: Subject, signed_in: bool) -> SafeString:
    """It has every round's deck, however many: they are small, and the browser checks the ones that it is shown."""
    parts, shuffle = macros("review/shuffle", get_language()), subject.course.shuffle
    # A deck is only the codes of cards, so it needs no escaping.
    decks = joined(
        f'<dt>{cached(parts.round_name, each.number + 1)}</dt><dd><code class="deck">{each.deck}</code></dd>'
        for each in (subject.timeline.rounds if shuffle else ())
    )
    code = subject.source.code if isinstance(subject.source, Match) else ""
    # Empty if the viewer's seat is not known.
    own_seat = subject.own_seat if subject.own_seat is not None else "none" if code and signed_in else ""
    origin = origin_of(subject.source) if isinstance(subject.source, Match) else TABLE
    return SafeString(parts.panel(subject, code, own_seat, shuffle, decks, origin))
