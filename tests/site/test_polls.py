"""A poll keeps its SQL, and still answers as the ORM would."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from basra_site.web.polls import Poll, any_of

DAY = timedelta(days=1)


def joined_between(first, last):
    return User.objects.filter(date_joined__lte=last, is_active=True, date_joined__gte=first).order_by("pk")


def test_a_poll_follows_the_rows_and_its_times_without_being_built_again(mona, sami):
    now, built = timezone.now(), []
    User.objects.filter(pk=mona.pk).update(date_joined=now - 5 * DAY)

    @Poll
    def joined(first, last):
        built.append(first)
        return joined_between(first, last).values_list("pk")

    assert joined(now - 9 * DAY, now) == [(mona.pk,), (sami.pk,)]
    built.clear()
    assert joined(now - 9 * DAY, now - DAY) == [(mona.pk,)]
    assert joined(now - DAY, now) == [(sami.pk,)]
    User.objects.filter(pk=sami.pk).update(is_active=False)
    assert joined(now - DAY, now) == []
    assert not built


def test_any_of_reads_one_row_at_most(mona, sami):
    anyone, now = any_of(joined_between), timezone.now()
    assert len(anyone(now - DAY, now)) == 1
    assert not anyone(now + DAY, now + 2 * DAY)


def test_a_poll_that_works_out_a_time_of_its_own_is_refused():
    with pytest.raises(ValueError, match="as they are given"):
        any_of(lambda now: joined_between(now - DAY, now))(timezone.now())
