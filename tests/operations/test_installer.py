"""What deploy/install reads and checks. `make hosting-trial` runs the whole of it."""

import socket

import pytest

from deploy.installer import answers, checks
from deploy.installer.machine import InstallError
from deploy.installer.settings import Settings

ALL_FLAGS = ["--time-zone", "cairo", "--preset", "Egyptian", "--contact", "club@basra.example"]


def settings_after(arguments, stored=None):
    flags = answers.read_flags(arguments)
    return answers.settings_for(flags, answers.host_for(flags, stored), stored)


@pytest.mark.parametrize(
    "typed", ["basra.example", " Basra.Example. ", "https://basra.example/", "\u200fbasra.example:443"]
)
def test_a_host_name_as_people_paste_it(typed):
    assert answers.host_name(typed) == "basra.example"


def test_an_arabic_host_name_is_written_as_dns_has_it():
    assert answers.host_name("باصرة.مصر") == "باصرة.مصر".encode("idna").decode()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("192.0.2.7", "is an address"),
        ("2001:db8::1", "is an address"),
        ("basra", "not a host name"),
        ("basra.example/play", "not a host name"),
        ("basra.example:8000", "not a host name"),
        ("basra.example {", "not a host name"),
        ("a..example", "not a host name"),
    ],
)
def test_what_is_no_host_name_is_refused_with_the_cause(typed, cause):
    with pytest.raises(InstallError, match=cause):
        answers.host_name(typed)


@pytest.mark.parametrize(
    ("flag", "typed"),
    [
        ("--time-zone", "Cairo time"),
        ("--preset", "daq-arba"),
        ("--contact", "call me"),
        ("--contact", "a@basra.example\nBASRA_DEBUG=on"),
        ("--acme-directory", "https://ca.example/ }"),
    ],
)
def test_a_bad_answer_is_refused(flag, typed):
    with pytest.raises(InstallError, match=r"give one|give an|looks like"):
        answers.read_flags(["basra.example", flag, typed])


def test_a_first_install_is_on_sqlite_with_the_answers():
    assert settings_after(["club.example", *ALL_FLAGS]).values == {
        "BASRA_DATA_DIR": "/var/lib/basra",
        "XDG_CACHE_HOME": "/var/cache",
        "BASRA_PUBLIC_URL": "https://club.example",
        "BASRA_TRUSTED_PROXIES": "127.0.0.1",
        "BASRA_TIME_ZONE": "Africa/Cairo",
        "BASRA_PRESET": "egyptian",
        "BASRA_CONTACT": "club@basra.example",
    }


def test_with_no_terminal_the_missing_flags_are_named():
    with pytest.raises(InstallError, match=r"needs --preset, --contact$"):
        settings_after(["club.example", "--time-zone", "Asia/Amman"])


def test_an_upgrade_changes_only_what_it_is_given():
    own = '# Ours\nBASRA_EMAIL_URL="smtp://a:b c@mail.example?from=x&y=#1"\n'
    stored = Settings(settings_after(["club.example", *ALL_FLAGS]).text + own)
    assert stored.get("BASRA_EMAIL_URL") == "smtp://a:b c@mail.example?from=x&y=#1"
    assert settings_after([], stored) == stored
    assert settings_after(["--preset", "yemeni"], stored).text == stored.text.replace("=egyptian", "=yemeni")


def test_a_taken_port_names_its_program():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InstallError, match=rf"port {port} is taken by (py|\[pytest)"):
            checks.check_ports([port])
    assert checks.listener_on(port) is None
