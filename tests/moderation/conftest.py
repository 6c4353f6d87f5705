import pytest
from django.test import Client

from accounts.models import User


@pytest.fixture
def operator(db):
    return User.objects.create_user("أبو علي", is_staff=True, is_superuser=True)


@pytest.fixture
def desk(operator, django_capture_on_commit_callbacks):
    """The operator's browser. What a request leaves for after its commit is run, as it would be on a server."""

    class Committing(Client):
        def post(self, *arguments, **options):
            with django_capture_on_commit_callbacks(execute=True):
                return super().post(*arguments, **options)

    client = Committing()
    client.force_login(operator)
    return client
