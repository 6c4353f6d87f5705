"""The hand-written reads and writes agree with the ORM's."""

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts import sessions
from accounts.models import User
from basra_site.web import rows
from games.models import Career, Match, Rating, RatingChange, Rivalry, Seat
from tests.stories import finished


def columns(row):
    return {field.name: repr(getattr(row, field.attname)) for field in row._meta.concrete_fields}


@pytest.mark.parametrize("model", [User, Match, Seat, Rating, RatingChange, Career, Rivalry])
def test_a_row_is_read_as_the_orm_reads_it_and_survives_being_written_back(mona, sami, model):
    User.objects.update(last_table={"preset": "قواعد", "players": 2})
    finished(mona, sami, rated=True)
    expected = list(map(columns, model.objects.order_by("pk")))
    found = rows.select(model, f"1 = 1 ORDER BY {model._meta.pk.column}")
    assert expected and list(map(columns, found)) == expected
    for row in found:
        rows.update(row)
    assert list(map(columns, model.objects.order_by("pk"))) == expected


def test_values_are_never_part_of_the_statement(mona):
    names = ["mona", "x') OR 1=1 --", "%s"]
    assert rows.select(User, "username IN (%s) AND date_joined <= %s", names, timezone.now()) == [mona]
    assert rows.select(User, "username IN (%s)", names[1:]) == rows.select(User, "username IN (%s)", []) == []


def test_a_session_stored_by_djangos_own_engine_still_opens(db):
    stored = SessionStore()
    stored["who"] = "سامي"
    stored.save()
    assert sessions.SessionStore(stored.session_key)["who"] == "سامي"
