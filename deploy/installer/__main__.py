import fcntl
import os
import signal
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from . import answers, checks, command, machine, postgres, proxy, releases, services, switch
from .machine import InstallError, say
from .settings import Settings
from .switch import Deployment

LOCK = Path("/run/basra-install.lock")


def _running_site(stored: Settings | None) -> Deployment | None:
    release, ports = releases.current(), services.enabled_ports()
    return Deployment(release, stored, ports) if release and stored and ports else None


def _uses_caddy(flags: Namespace, old: Deployment | None) -> bool:
    return flags.proxy == "caddy" if flags.proxy else proxy.is_in_use() or not old


def _ports(flags: Namespace, old: Deployment | None) -> list[int]:
    ports = old.ports if old else [services.FIRST_PORT]
    # A proxy that is not ours would not know of more.
    if flags.postgres and (not old or _uses_caddy(flags, old)):
        more = max(len(os.sched_getaffinity(0)) - len(ports), 0)
        return [*ports, *range(ports[-1] + 1, ports[-1] + 1 + more)]
    return ports


def _check_server(flags: Namespace, host: str, old: Deployment | None) -> None:
    if flags.proxy == "own" and proxy.is_in_use():
        raise InstallError(f"Caddy serves this site; to leave it, delete {proxy.SITE} and its line in {proxy.MAIN}")
    if _uses_caddy(flags, old):
        ours = ["caddy", "nginx"] if old and proxy.NGINX_SITE.exists() else ["caddy"]
        checks.check_ports((80, 443), ours, ", or add --proxy own and send its requests on to Basra")
        if old and checks.listener_on(443) == "nginx":
            proxy.check_nginx_can_go(host, old.settings.host)
        if not flags.skip_name_check and not (old and old.settings.host == host):
            checks.check_name(host)
    checks.check_ports(port for port in _ports(flags, old) if not old or port not in old.ports)
    checks.check_disk(releases.FOLDER.parent)


def _deploy(undo: ExitStack, flags: Namespace, settings: Settings, old: Deployment | None) -> Deployment:
    ports = _ports(flags, old)
    machine.install_packages("python3-venv", "ca-certificates")
    machine.add_user()
    for folder in (machine.HOME, Path("/var/cache/basra"), *settings.written_folders):
        machine.add_folder(folder)
    release = releases.build()
    release.run(settings, "check")
    new = Deployment(release, postgres.set_up(undo, settings, len(ports)) if flags.postgres else settings, ports)
    # Before the site stops, so that its visitors are held.
    if _uses_caddy(flags, old):
        proxy.set_up(undo, settings.host, ports, flags.acme_directory)
    if old:
        switch.upgrade(undo, old, new)
    else:
        switch.install(undo, new, settings)
    return new


def _go_back(undo: ExitStack, old: Deployment | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        undo.close()
    except InstallError as error:
        say(f"Going back failed too: {error}")
    else:
        say("The site is as it was before." if old else "Nothing is running. Mend that, and run this again.")


def _report(new: Deployment, flags: Namespace, old: Deployment | None) -> None:
    say(f"\nBasra is at {new.settings.get('BASRA_PUBLIC_URL')}/")
    if not _uses_caddy(flags, old):
        say(f"Your own proxy must send requests to {', '.join(f'127.0.0.1:{port}' for port in new.ports)}.")
    if link := new.release.run(new.settings, "operator_link", "--if-none"):
        say(f"Open this link to become its operator. It works once:\n\n    {link}\n")


def install(arguments: list[str]) -> int:
    flags = answers.read_flags(arguments)
    with LOCK.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InstallError("another deploy/install is running; wait until it ends") from None
        stored = Settings.stored()
        old, host = _running_site(stored), answers.host_for(flags, stored)
        _check_server(flags, host, old)
        settings = answers.settings_for(flags, host, stored)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        undo = ExitStack()
        try:
            new = _deploy(undo, flags, settings, old)
        except (Exception, KeyboardInterrupt) as error:
            _complain(error)
            _go_back(undo, old)
            return 1
        command.install()
        if not old or new.release != old.release:
            releases.prune(new.release, old.release if old else None)
        _report(new, flags, old)
        return 0


def _complain(error: BaseException) -> None:
    message = "stopped" if isinstance(error, KeyboardInterrupt) else str(error) or repr(error)
    say(f"error: {message}", sys.stderr)


if __name__ == "__main__":
    os.umask(0o022)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(install(sys.argv[1:]))
    except (InstallError, KeyboardInterrupt) as error:
        _complain(error)
        sys.exit(1)
