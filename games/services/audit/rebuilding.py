"""Working the stored sums out again from the matches. It may run beside the site."""

from django.db import transaction

from accounts.models import User
from games.models import Rating
from games.services.ratings.careers import rebuild_career
from games.services.ratings.independence import recount_independents
from games.services.ratings.locks import lock_players, lock_ratings
from games.services.ratings.opponents import companions_of
from games.services.ratings.voiding import recount_rating

from .careers import audit_career


def rebuild_sums() -> None:
    """A rating's value and its history are no sums, and are left alone."""
    for user_id in list(Rating.objects.order_by("user_id").values_list("user", flat=True).distinct()):
        _rebuild_ratings(user_id)
    for user_id in list(User.objects.order_by("id").values_list("id", flat=True)):
        if audit_career(user_id):
            rebuild_career(user_id)


@transaction.atomic
def _rebuild_ratings(user_id: int) -> None:
    lock_players([user_id])
    for rating in lock_ratings([user_id]):
        rating.companions = companions_of(user_id, rating.pool)
        recount_rating(rating)
        rating.save()
    recount_independents([user_id])
