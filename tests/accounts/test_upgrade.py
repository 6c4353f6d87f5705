"""Accounts and sessions that release 1.0 stored."""

from importlib import import_module

import pytest
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from hypothesis import example, given
from hypothesis import strategies as st

from accounts import names
from accounts.models import User

from .pages import PASSWORD, complaint, sign_in, sign_up, signed_in

migration = import_module("accounts.migrations.0002_name_shape_and_session_epoch")


def stored_session(user):
    session = SessionStore()
    session[auth.SESSION_KEY], session[auth.BACKEND_SESSION_KEY] = str(user.pk), settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = AbstractBaseUser._get_session_auth_hash(user)
    session.save()
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


@pytest.mark.django_db(transaction=True)
def test_stored_twins_and_sessions_outlive_the_upgrade():
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    old_users = executor.migrate([("accounts", "0001_initial")]).apps.get_model("accounts", "User").objects
    try:
        browsers = {
            name: stored_session(
                old_users.create(
                    username=name, name_key=names.fold(name), password=make_password(PASSWORD), is_active=name != "Omar"
                )
            )
            for name in ("Ibrahim", "lbrahim", "Admin", "Iman", "Omar")
        }
    finally:
        MigrationExecutor(connection).migrate(latest)

    for name in ("Ibrahim", "lbrahim", "Admin"):
        assert signed_in(browsers[name])
        client = Client()
        assert sign_in(client, name).status_code == 302 and auth.get_user(client).username == name
        user = User.objects.get(username=name)
        user.full_clean()
        user.save()
    assert "looks too much like" in complaint(sign_up(Client(), "lman"))
    omar = User.objects.get(username="Omar")
    omar.is_active = True
    omar.save()
    assert not signed_in(browsers["Omar"])


@given(st.text("IilL10oOmrnwv _éİƖǀاأهةبدي٥١ـَ") | st.text())
@example("ﷺ")
def test_the_migration_stores_the_shape_that_sign_up_looks_for(name):
    assert migration.shape(name) == names.shape(name)
