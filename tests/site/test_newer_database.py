import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder


@pytest.mark.parametrize("options", [{}, {"check_unapplied": True}])
def test_a_database_that_a_newer_version_has_migrated_is_refused_in_one_line(db, options):
    """Every start runs this command."""
    MigrationRecorder(connection).record_applied("games", "9999_later")
    with pytest.raises(ImproperlyConfigured, match=r"\AA newer version .*\(games\.9999_later\).*basra restore\.\Z"):
        call_command("migrate", verbosity=0, **options)
