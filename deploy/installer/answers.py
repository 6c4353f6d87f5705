"""What the operator asks for: flags, then the stored settings, then questions."""

import argparse
import ipaddress
import re
import sys
from collections.abc import Callable
from typing import NamedTuple, NoReturn
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from games.engine.own_rules import may_change
from games.engine.presets import DEFAULT_PRESET, PRESETS

from .machine import InstallError, is_on_terminal, say
from .settings import Settings

_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
# Marks of direction come along when text is copied from an Arabic page.
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
SITE_PRESETS = [one.name for one in PRESETS.values() if may_change(one)]


def _tidy(typed: str) -> str:
    return _INVISIBLE.sub("", typed).strip()


def host_name(typed: str) -> str:
    typed = _tidy(typed)
    try:
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        name = (parts.hostname or "").rstrip(".").encode("idna").decode()
        is_bare = parts.port in (None, 443) and not (parts.path.strip("/") or parts.query or "@" in parts.netloc)
    except ValueError:
        name, is_bare = "", False
    if _is_address(typed) or _is_address(name):
        raise InstallError(f"{typed} is an address, and a certificate needs a name; point one at it, and give that")
    if not (is_bare and re.fullmatch(rf"{_LABEL}(\.{_LABEL})+", name)):
        raise InstallError(f"{typed!r} is not a host name; give one like basra.example, with no port or path")
    return name


def _is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True


def time_zone(typed: str) -> str:
    """A zone in any case, or its city alone."""
    wanted = _tidy(typed).lower().replace(" ", "_")
    zones = sorted(available_timezones() - {"localtime"})
    exact = [zone for zone in zones if zone.lower() == wanted]
    found = exact or [zone for zone in zones if "/" in zone and zone.lower().rpartition("/")[2] == wanted]
    if len(found) != 1:
        hint = f"give one of {', '.join(found)}" if found else "give one like Africa/Cairo, or just its city"
        raise InstallError(f"{typed!r} does not name one time zone; {hint}")
    return found[0]


def preset(typed: str) -> str:
    if (name := _tidy(typed).lower()) not in SITE_PRESETS:
        raise InstallError(f"{typed!r} is not a preset for a site; give one of {', '.join(SITE_PRESETS)}")
    return name


def contact(typed: str) -> str:
    """The site checks it closely before anything is changed."""
    address = _tidy(typed).removeprefix("mailto:")
    if not re.fullmatch(r"""(https?://|[^\s"'\\@<>]+@)[^\s"'\\<>]+\.[^\s"'\\<>]+""", address):
        raise InstallError(
            f"{typed!r} is not a contact; give an e-mail address, or a page like https://club.example/contact"
        )
    return address


def acme_directory(typed: str) -> str:
    if not re.fullmatch(r"https://[\w.:/@%~-]+", typed):
        raise InstallError(f"{typed!r} is not an ACME directory; it looks like https://ca.example/directory")
    return typed


class Question(NamedTuple):
    setting: str
    flag: str
    words: str
    read: Callable[[str], str]
    default: str = ""


QUESTIONS = (
    Question("BASRA_TIME_ZONE", "--time-zone", "The players' time zone, like Africa/Cairo", time_zone),
    Question("BASRA_PRESET", "--preset", f"The site's rules: {', '.join(SITE_PRESETS)}", preset, DEFAULT_PRESET.name),
    Question("BASRA_CONTACT", "--contact", "A public e-mail address or page where players can reach you", contact),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        print(f"error: {message}", file=sys.stderr)
        sys.exit(2)


def read_flags(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="deploy/install",
        description="Installs this checkout as a public site, or upgrades the one here. It keeps earlier answers.",
    )
    parser.add_argument("host", nargs="?", type=host_name, help="the site's name, like basra.example")
    for one in QUESTIONS:
        metavar = one.flag.rpartition("-")[2].upper()
        parser.add_argument(one.flag, dest=one.setting, metavar=metavar, type=one.read, help=one.words)
    parser.add_argument(
        "--postgres", action="store_true", help="PostgreSQL, Redis and a process for each core. It moves a SQLite site."
    )
    parser.add_argument(
        "--proxy", choices=("caddy", "own"), help="`own` leaves HTTPS to your proxy. A site behind nginx keeps it."
    )
    parser.add_argument(
        "--acme-directory", metavar="URL", type=acme_directory, help="a certificate authority in place of Let's Encrypt"
    )
    parser.add_argument(
        "--skip-name-check", action="store_true", help="for a server that cannot reach its own public address"
    )
    return parser.parse_args(arguments)


def host_for(flags: argparse.Namespace, stored: Settings | None) -> str:
    if host := flags.host or (stored and stored.host):
        return str(host)
    if not is_on_terminal():
        raise InstallError("give the site's host name, as in deploy/install basra.example")
    return _ask(Question("", "", "The site's host name, like basra.example", host_name))


def settings_for(flags: argparse.Namespace, host: str, stored: Settings | None) -> Settings:
    """A site that is running keeps its defaults, unless someone is there to be asked."""
    settings = stored or Settings.sample()
    answers = {one.setting: getattr(flags, one.setting) or settings.get(one.setting) for one in QUESTIONS}
    unanswered = [one for one in QUESTIONS if not answers[one.setting]]
    if is_on_terminal():
        answers |= {one.setting: _ask(one) for one in unanswered}
    elif unanswered and not stored:
        raise InstallError(f"with no terminal to ask on, this needs {', '.join(one.flag for one in unanswered)}")
    if not stored or host != stored.host:
        answers["BASRA_PUBLIC_URL"] = f"https://{host}"
    return settings.changed(**answers, BASRA_TRUSTED_PROXIES=settings.get("BASRA_TRUSTED_PROXIES") or "127.0.0.1")


def _ask(question: Question) -> str:
    while True:
        try:
            typed = input(f"{question.words}{f' [{question.default}]' if question.default else ''}: ")
            return question.read(typed.strip() or question.default)
        except InstallError as error:
            say(f"  {error}")
        except EOFError:
            raise KeyboardInterrupt from None
