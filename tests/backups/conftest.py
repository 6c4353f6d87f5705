import pytest


@pytest.fixture
def folder(db, settings, tmp_path):
    """Where backups go. They copy the test database as it was last committed: migrated, and empty."""
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    return settings.BACKUP_DIR
