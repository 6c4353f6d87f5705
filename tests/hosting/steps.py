"""What the scenarios are made of. Each step asserts, and then prints what it saw."""

import re
import socket
import ssl
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.hosting.container import HOST
from tests.hosting.people import Pair, Person, answers, meanwhile
from tests.hosting.site import ANSWERS, CHECKOUT, passed
from tests.server import is_listening, wait_until

# It changes every name, so going back must bring the data back too.
MIGRATION = """
from django.db import migrations

def spoil(apps, editor):
    editor.execute("UPDATE accounts_user SET username = username || '-spoilt'")

class Migration(migrations.Migration):
    dependencies = [("accounts", "{last}")]
    operations = [migrations.RunSQL("CREATE TABLE trial_only (id integer)"), migrations.RunPython(spoil)]
"""
# What is added to which file. The last passes the installer's private try, so it is found only after the switch.
RAISE = '\nimport os, sys\nif {}:\n    raise RuntimeError("broken_on_purpose")\n'
FAULTS = {
    "cannot start": ("basra_site/asgi.py", RAISE.format('"serve" in sys.argv')),
    "cannot draw a page": ("templates/base.html", "{% broken_on_purpose %}"),
    "cannot start under systemd": ("basra_site/asgi.py", RAISE.format('"INVOCATION_ID" in os.environ')),
}
DAILY = "/var/lib/basra/backups/*daily*"
SHAPE = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from accounts.models import User
print(
    sorted(connection.introspection.table_names()),
    sorted(MigrationRecorder(connection).applied_migrations()),
    sorted(User.objects.filter(username__endswith="spoilt").values_list("pk")),
)
"""


def refusals(site):
    def refused(command, *words):
        done = site.run(command, check=False)
        assert done.returncode and all(word in done.stdout for word in words), done.stdout
        assert "Traceback" not in done.stdout, done.stdout
        site.run("test ! -e /etc/basra.env; test ! -e /opt/basra-releases; test ! -e /etc/caddy; ! id basra")

    refused(site.installer(f"nowhere.test {ANSWERS}"), "nowhere.test has no address")
    # In a network of its own, from which no packet can leave. With its loopback down, any address can be bound there.
    site.run("echo 203.0.113.9 elsewhere.test >> /etc/hosts")
    refused(f"unshare --net {site.installer(f'elsewhere.test {ANSWERS}')}", "leads to 203.0.113.9")
    for port in (80, 443, 8001):
        with socket.create_server(("127.0.0.1", port)):
            refused(site.installer(f"{HOST} {ANSWERS}"), f"port {port} is taken")
    refused(site.installer(HOST), "--time-zone, --preset, --contact")
    passed("refused a name with no address, one that leads elsewhere, each taken port, and missing answers")


def first_install(site, arguments=""):
    done = site.install(f"{HOST} {ANSWERS} {arguments}")
    assert_is_set_up(site)
    passed(f"installed in {done.seconds:.0f} s, on ports {site.ports}")
    return done.stdout


def install_on_a_terminal(site, arguments):
    dialogue = [
        ("host name, like", "10.0.0.1"),
        ("needs a name", f"https://{HOST.upper()}/"),
        ("time zone, like", "Cairoo"),
        ("does not name one time zone", "cairo"),
        ("site's rules", "Egyptian"),
        ("can reach you", "operator@basra.test"),
    ]
    began = time.monotonic()
    printed = site.container.converse(site.installer(arguments), dialogue)
    assert_is_set_up(site)
    passed(f"answered its questions, two of them twice; installed in {time.monotonic() - began:.0f} s, on {site.ports}")
    return printed


def assert_is_set_up(site):
    visitor = Person(site)
    assert "operator@basra.test" in visitor.get("/contact/").text
    assert "max-age" in visitor.get("/").headers["Strict-Transport-Security"]
    plain = visitor.session.get(f"http://{HOST}/rules/", allow_redirects=False, timeout=30)
    assert plain.headers["Location"] == f"{site.url}/rules/"
    assert {"BASRA_TIME_ZONE=Africa/Cairo", "BASRA_PRESET=egyptian"} <= set(site.output("cat /etc/basra.env").split())
    site.basra("check --deploy --fail-level WARNING")


def operator_link(site, printed):
    [link] = re.findall(rf"{site.url}/\S+", printed)
    path, first, second = urlsplit(link).path, Person(site, "hala"), Person(site, "omar")
    pages = [urlsplit(person.get(path).url).path for person in (first, second)]
    assert not first.is_operator()
    first.post(pages[0])
    second.post(pages[1])
    second.post(urlsplit(second.get(path).url).path)
    assert first.is_operator()
    assert not second.is_operator()
    assert path not in site.output("journalctl --no-pager --quiet | grep -F /accounts/ || true")
    passed("the link made one operator, and then no other")
    return first


def play_a_match(site):
    """Gives the pair, four moves into their next."""
    pair = Pair(site)
    pair.sit(0)
    pair.play_out()
    site.assert_has_moves_of(pair)
    passed(f"signed up, and played a match of {len(pair.moves)} moves over HTTPS")
    pair.sit(151)
    return pair


@contextmanager
def renewing(site):
    """The certificates must be short-lived. What runs meanwhile verifies each of them."""
    # Caddy looks every ten minutes by default, which is longer than these certificates last.
    site.run(r"sed -i '1i {\n\trenew_interval 5s\n}' /etc/caddy/Caddyfile; systemctl reload caddy")
    first = site.certificate()
    yield
    expiry = ssl.cert_time_to_seconds(first["notAfter"])
    wait_until(lambda: time.time() > expiry, 600, "the first certificate to expire")
    assert site.certificate()["serialNumber"] != first["serialNumber"]
    passed("the first certificate has expired, and Caddy has renewed it")


def run_again(site, pair):
    state = "cat /etc/basra.env /etc/caddy/*; ls /opt/basra-releases; readlink /opt/basra"
    before = site.output(state)
    done, visitor = site.install_in_use(pair)
    assert site.output(state) == before
    assert f"{site.url}/accounts/" not in done.stdout, "a second operator's link"
    passed(f"ran again with no change in {done.seconds:.0f} s: {visitor}")


def upgrade(site, pair, what, arguments=""):
    old, reconnections, match = site.release, pair.reconnections, pair.path
    site.version += 1
    site.check_out()
    done, visitor = site.install_in_use(pair, arguments)
    assert site.release != old
    assert all(site.mark in person.get("/").text and person.is_signed_in() for person in pair.people * 2)
    assert pair.reconnections > reconnections
    assert "before-upgrade" in done.stdout
    passed(f"{what} in {done.seconds:.0f} s, {'mid-match' if pair.path == match else 'as they played'}: {visitor}")
    return done.stdout


def rolling_upgrade(site, pair):
    ports, listening = site.ports, []
    assert len(ports) > 1
    with meanwhile(lambda: listening.append(sum(map(is_listening, ports))), 0.05):
        upgrade(site, pair, "upgraded one process at a time")
    assert min(listening) == len(ports) - 1, min(listening)
    passed(f"all but one process listened at each of {len(listening)} looks")


def failed_upgrade(site, pair, fault, migrates):
    state = "cat /etc/basra.env /etc/systemd/system/basra@.service; stat --dereference --format=%i /opt/basra"
    before = site.output(state), site.python(SHAPE), site.ports
    site.check_out()
    site.edit(*FAULTS[fault])
    if migrates:
        last = max(site.container.path(f"{CHECKOUT}/accounts/migrations").glob("0*.py")).stem
        site.edit("accounts/migrations/9000_trial.py", MIGRATION.format(last=last))
    done, visitor = site.install_in_use(pair, check=False)
    assert done.returncode and "as it was before" in done.stdout, done.stdout
    assert "broken_on_purpose" in done.stdout, done.stdout
    assert ("Restoring" in done.stdout) == migrates, done.stdout
    assert (site.output(state), site.python(SHAPE), site.ports) == before
    assert all(person.is_signed_in() for person in pair.people)
    assert len(site.output("ls /opt/basra-releases").split()) <= 2
    what = f"migrates and {fault}" if migrates else fault
    passed(f"went back from a version that {what} in {done.seconds:.0f} s, with every move: {visitor}")


def reboot(site, pair):
    ports = site.ports
    site.container.reboot()
    wait_until(lambda: answers(site), 180, "the site")
    assert site.ports == ports
    assert pair.move()
    site.assert_has_moves_of(pair)
    passed("rebooted, and the match went on")


def destroy_and_restore(site, pair, postgres):
    # A start that finds no backup for the day makes one.
    site.run(f"rm -f {DAILY}; systemctl restart 'basra@*'")
    wait_until(lambda: site.run(f"sleep 1; ls {DAILY}", check=False).returncode == 0, 180, "the daily backup")
    site.run(f"install -m 600 {DAILY} /root/saved")
    pair.leave()
    latecomer, ports = Person(site, "latecomer"), site.ports
    site.run("systemctl stop 'basra@*'; rm -r /var/lib/basra")
    if postgres:
        site.run("cd /; runuser -u postgres -- dropdb basra; redis-cli flushall")
    site.run("cd /root; basra restore saved; systemctl start --all 'basra@*'")
    wait_until(lambda: answers(site), 180, "the site")
    assert site.ports == ports
    assert all(person.is_signed_in() for person in pair.people)
    assert not latecomer.is_signed_in()
    assert pair.move()
    site.assert_has_moves_of(pair)
    passed("destroyed the data and restored the daily backup: still signed in, and the match went on")


def move_to_caddy(site, pair):
    site.container.write("/etc/nginx/conf.d/other.conf", "server { listen 80; server_name other.test; }")
    refusal = site.install("--proxy caddy", check=False)
    assert refusal.returncode and "nginx also serves other.test," in refusal.stdout, refusal.stdout
    site.run("systemctl is-active nginx; rm /etc/nginx/conf.d/other.conf")
    _, visitor = site.install_in_use(pair, "--proxy caddy")
    assert "Pebble" in str(site.certificate()["issuer"])
    assert site.run("systemctl is-enabled nginx || systemctl is-active nginx", check=False).returncode
    assert all(person.is_signed_in() for person in pair.people)
    passed(f"moved from nginx to Caddy: {visitor}")


def move_to_postgres(site, pair):
    done, visitor = site.install_in_use(pair, "--postgres")
    assert site.python("from django.db import connection; print(connection.vendor)") == "postgresql"
    assert len(site.ports) == int(site.output("nproc"))
    assert all(person.is_signed_in() for person in pair.people)
    passed(f"moved to PostgreSQL mid-match in {done.seconds:.0f} s: {visitor}")


def finish(site, pair):
    pair.play_out()
    site.assert_has_moves_of(pair)
    # The bots' workers and their cache must work within the unit's limits.
    mona = pair.people[0]
    with mona.connect(mona.make_table(target=0, pace=120, opponents="expert")) as table:
        table.send(seed="1" * 32)
        assert [table.play() for _ in range(3)][-1].ply >= 5
    site.basra("audit")
    assert " ERROR " not in site.output("journalctl --quiet --output=cat --unit='basra@*'")
    passed(f"played to the end, at move {len(pair.moves)}, and then against the expert; the audit and log are clean")
