"""Takes the server from one deployment to the next. Each step first notes how it is undone."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from . import releases, services
from . import settings as settings_file
from .machine import InstallError, read, run, say, write
from .releases import Release
from .settings import Settings


@dataclass(frozen=True)
class Deployment:
    release: Release
    settings: Settings
    ports: list[int]


def install(undo: ExitStack, new: Deployment, stored: Settings) -> None:
    """The data folder may hold a site already, if it was copied here. `stored` are the settings that read it."""
    if _is_moving(stored, new) and (stored.data_folder / "basra.sqlite3").exists():
        new.release.run(stored, "migrate", "--verbosity=0")
        _move(stored, new)
    else:
        new.release.run(new.settings, "migrate", "--verbosity=0")
    _put_in_place(undo, new, new.ports)
    say("Starting the site.")
    undo.callback(services.systemctl, "stop", new.ports)
    services.restart(new.ports, new.settings)


def upgrade(undo: ExitStack, old: Deployment, new: Deployment) -> None:
    is_new_code = new.release != old.release
    if is_new_code:
        say("Preparing the new version's bots.")
        new.release.compile_bots(new.settings)
    must_migrate = new.release.attempt(old.settings, "migrate", "--check").returncode != 0
    if not must_migrate:
        _back_up(old, new)
    # A process that was started from /opt/basra itself would import the new code once the link is there.
    is_alone = must_migrate or _is_moving(old.settings, new) or old.release.is_made_by_hand or not _can_share(old)
    if is_alone:
        say("Stopping the site. Visitors wait meanwhile.")
        undo.callback(services.restart, old.ports, old.settings)
        services.systemctl("stop", old.ports)
    if must_migrate:
        # Taken now, it has every move.
        backup = _back_up(old, new)
        undo.callback(_restore, old, new, backup)
        say("Migrating the database.")
        new.release.run(old.settings, "migrate", "--no-copy", "--verbosity=0")
    if _is_moving(old.settings, new):
        _move(old.settings, new)
    if is_new_code or new.settings != old.settings:
        say("Trying the new version.")
        services.try_in_private(new.release, new.settings)
    if is_alone:
        _start_together(undo, old, new)
    else:
        _restart_in_turn(undo, old, new)


def _can_share(old: Deployment) -> bool:
    return bool(old.settings.get("REDIS_URL"))


def _is_moving(stored: Settings, new: Deployment) -> bool:
    return new.settings.is_on_postgres and not stored.is_on_postgres


def _move(stored: Settings, new: Deployment) -> None:
    say("Moving the site to PostgreSQL.")
    new.release.run(stored, "move_to_postgres", new.settings.get("DATABASE_URL"))


def _back_up(old: Deployment, new: Deployment) -> str:
    path = new.release.run(old.settings, "backup", "--label", "before-upgrade").splitlines()[-1]
    say(f"Backed up to {path}")
    return path


def _restore(old: Deployment, new: Deployment, backup: str) -> None:
    say("Restoring the backup.")
    # The fault may be in the new version's command, and an early version has none.
    if all(release.attempt(old.settings, "restore", backup).returncode for release in (new.release, old.release)):
        raise InstallError(f"the database is still the new version's; restore {backup}")


def _start_together(undo: ExitStack, old: Deployment, new: Deployment) -> None:
    _put_in_place(undo, new, [port for port in new.ports if port not in old.ports])
    say("Starting the site.")
    undo.callback(services.systemctl, "stop", new.ports)
    services.restart(new.ports, new.settings)


def _restart_in_turn(undo: ExitStack, old: Deployment, new: Deployment) -> None:
    added = [port for port in new.ports if port not in old.ports]
    restarted: list[int] = []

    def go_back() -> None:
        services.systemctl("stop", added)
        for port in reversed(restarted):
            services.restart([port], old.settings)

    undo.callback(go_back)
    _put_in_place(undo, new, added)
    for port in added + old.ports:
        say(f"Restarting the process on port {port}.")
        if port in old.ports:
            restarted.append(port)
        services.restart([port], new.settings)


def _put_in_place(undo: ExitStack, new: Deployment, added_ports: list[int]) -> None:
    undo.callback(releases.make_current, releases.adopt())
    releases.make_current(new.release)
    undo.callback(settings_file.store, Settings.stored())
    settings_file.store(new.settings)
    units = services.unit_files(new.settings)
    undo.callback(_write_units, {path: read(path) for path in units})
    _write_units(units)
    undo.callback(services.systemctl, "disable", added_ports)
    services.systemctl("enable", added_ports)


def _write_units(units: dict[Path, str | None]) -> None:
    for path, text in units.items():
        write(path, text)
    run("systemctl", "daemon-reload")
