"""The inbox, and pushes. Promise 6 is checked here."""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.simulation.cast import action, require
from tests.simulation.tables import Tables
from tests.table.actions import sit

POINT = (
    ec.derive_private_key(1, ec.SECP256R1()).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
)


def require_told(world, account, address, about):
    """The account's inbox must have a notice that leads to this address, or to one under it."""
    for person in world.browsers_of(account)[:1]:
        links = person.get("/inbox/").values("href", "[data-notice] a")
        require(any(link.startswith(address) for link in links), 6, f"{account} is not told of {about} at {address}")


@action(15)
def check_the_inbox(world):
    person = world.player()
    for row in person.get("/").all("#own-tables li"):
        table = world.model(Tables).at(row.html)
        if any(one.tab_at(table.address) for one in world.browsers_of(person.account)):
            continue
        if row.css_first("[data-invited]"):
            require_told(world, person.account, table.address, "an invitation")
        elif row.css_first('[data-turn="own"]') and table.kind.days:
            require_told(world, person.account, table.address, "their turn")


@action(12)
def follow_a_notice(world):
    person = world.player()
    notice = world.pick(person.get("/inbox/").all("[data-notice]"))
    address = notice.css_first("a").attributes["href"].partition("#")[0]
    if notice.css_first('[data-action="accept"]'):
        sit(world, person, world.model(Tables).at(address))
    else:
        status = person.open(address).status
        require(status == 200, 9, f"a notice leads {person} to {address}, which gives {status}")


@action(2)
def mark_the_news_as_read(world):
    """What waits for them must stay, which the next look at the inbox checks."""
    person = world.player()
    notices = person.get("/inbox/").values("value", '[name="notice"]')
    person.post("/inbox/read/", notice=[world.pick(notices), *notices])


@action(2)
def ask_to_be_told_of_seekers(world):
    world.member().post("/inbox/seekers/", **({"tell_me": "on"} if world.sometimes(0.8) else {}))


@action(1)
def turn_pushes_on_and_off(world):
    """No time passes in between, so nothing is sent."""
    person = world.player()
    keys = {"p256dh": urlsafe_b64encode(POINT).decode(), "auth": urlsafe_b64encode(bytes(16)).decode()}
    person.post("/push/subscribe/", endpoint="http://127.0.0.1:9/phone", **keys)
    person.post("/push/unsubscribe/")
