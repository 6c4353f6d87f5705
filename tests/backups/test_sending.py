"""Backups are sent by the real rclone, to its WebDAV server on loopback."""

import pytest

from basra_site.server.backups import daily
from basra_site.server.backups.contents import this_site
from basra_site.server.backups.errors import BackupError
from basra_site.server.backups.health import health
from tests.backups.test_daily import DAY, NOW, concerns, planted
from tests.cluster.conftest import require
from tests.cluster.daemons import Daemon

pytestmark = pytest.mark.slow


class WebDav(Daemon):
    def command(self):
        return [require("rclone"), "serve", "webdav", ".", f"--addr=127.0.0.1:{self.port}", "--dir-cache-time=0"]


def test_backups_are_sent_caught_up_and_pruned_there_and_a_failure_is_shown(folder, settings, monkeypatch, tmp_path):
    with WebDav() as storage:
        (tmp_path / "rclone.conf").write_text(f"[offsite]\ntype = webdav\nurl = http://127.0.0.1:{storage.port}\n")
        monkeypatch.setenv("RCLONE_CONFIG", str(tmp_path / "rclone.conf"))
        settings.BACKUP_REMOTE, there = "offsite:basra", storage.folder / "basra"
        for age in range(1, 9):
            planted(folder, "daily", NOW - age * DAY)
        daily.run(NOW, print)
        assert not concerns(NOW) and not daily.is_due(this_site(), NOW)
        oldest = min(there.iterdir())
        (there / "photo.jpg").write_text("someone else's")

        storage.stop()
        with pytest.raises(BackupError, match=r"was not sent to offsite:basra .*refused"):
            daily.run(NOW + DAY, print)
        assert concerns(NOW + DAY) == {"sending-fails"} and daily.is_due(this_site(), NOW + DAY)
        assert health(NOW + DAY).sent.made_at == NOW

        storage.start()
        daily.run(NOW + 2 * DAY, print)
        assert not concerns(NOW + 2 * DAY) and not oldest.exists()
        here, away = ({path.name: path.read_bytes() for path in place.iterdir()} for place in (folder, there))
        assert away == here | {"photo.jpg": b"someone else's"}

        settings.BACKUP_REMOTE = "offsite:moved"
        assert concerns(NOW + 2 * DAY) == {"not-sent"}
