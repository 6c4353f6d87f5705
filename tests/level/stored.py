"""Players whose stored evidence is made up, for tests of what the site does with a level."""

from games.analysis.level.choices import Evidence
from games.models import RoundEvidence
from tests.players.player_pages import placed

# A duel's round, with as much at stake as is usual.
FLAWLESS = Evidence(18, 6, 0, 12, 0, 4, 0, 6, 0)
LIKE_MEDIUM = Evidence(18, 6, 6, 12, 0, 4, 4, 6, 0)
HOPELESS = Evidence(18, 6, 6, 12, 18, 4, 4, 6, 9)


def played(user, evidence, rounds=3, **options):
    """An ended match, in each round of which they chose like this."""
    match = placed(user, "easy", **options)
    seat = match.seats.get(user=user)
    RoundEvidence.objects.bulk_create(
        RoundEvidence(seat=seat, number=number, is_duel=True, sums=list(evidence)) for number in range(rounds)
    )
    return match
