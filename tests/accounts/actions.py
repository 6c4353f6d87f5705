"""Signing up, in and out, settings, and deleting an account. Promise 8 is checked here."""

import io
import re
from contextlib import suppress
from urllib.parse import urlsplit

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command

from accounts.models import User
from tests.simulation.cast import NothingToDoError, action, on, require
from tests.simulation.tables import Tables

FEWEST_ACCOUNTS = 8


def living(world):
    return [one for one in world.accounts if not (one.is_guest or one.is_deleted or one.is_operator)]


def sign_in(world, person, account):
    answer = person.post("/accounts/login/", login=account.name, password=account.password)
    if not answer.worked or "inactive" in answer.location:
        return False
    if guest := person.account:
        for table in world.model(Tables).values():
            # The account may have had the other seat, from another guest.
            if guest in table.results and account not in table.seated | table.results:
                table.results[account] = table.results.pop(guest)
            table.seated.pop(guest, None)
    person.become(account)
    return True


class GuestsSince(dict):
    pass


@on("step")
def a_guest_lasts_thirty_days(world):
    for person in world.people:
        is_guest = person.account and person.account.is_guest
        if is_guest and (world.now - world.model(GuestsSince).setdefault(person.account, world.now)).days >= 29:
            person.become(None)
            person.client.cookies.clear()


def _without_an_account(world):
    return world.pick(one for one in world.people if not one.account or one.account.is_guest)


@action(3)
def sign_up(world):
    if len(living(world)) > len(world.people):
        raise NothingToDoError
    world.sign_up(_without_an_account(world))


@action(12)
def sign_in_to_an_account(world):
    """Sometimes as a second device, and sometimes as a guest who has played."""
    idle = [one for one in living(world) if not world.browsers_of(one)]
    sign_in(world, _without_an_account(world), world.pick(idle if idle and world.sometimes(0.8) else living(world)))


@action(5)
def sign_out(world):
    person = world.player()
    person.post("/accounts/logout/")
    person.become(None)


@action(2)
def change_a_setting(world):
    person = world.anyone()
    person.post("/accounts/preference/", name="theme", value=world.pick(["dark", "light"]))
    person.post("/accounts/language/", language=person.language)


@action(1)
def change_the_address_and_password(world):
    person = world.member()
    account, password = person.account, f"komi-{world.dice.getrandbits(40)}"
    person.post("/accounts/email/", email=f"{account.name[-4:]}@example.org", password=account.password)
    fields = {"oldpassword": account.password, "password1": password, "password2": password}
    if person.post("/accounts/password/change/", **fields).worked:
        account.password = password
        for other in world.browsers_of(account):
            other.become(account if other is person else None)


def admin_page(world, account):
    found = world.operator.get(f"/admin/accounts/user/?q={account.name}").values("href", "#result_list tbody a")
    return world.operator.get(world.pick(found).partition("?")[0])


@action(1)
def reset_a_password(world):
    person, account = world.pick(one for one in world.people if not one.account), world.pick(living(world))
    person.post("/accounts/password/reset/", email="nobody@example.org")
    given = world.operator.post(admin_page(world, account).address.replace("change/", "reset-link/"))
    page = person.get(world.pick(re.findall(r"/accounts/password/reset/key/[\w-]+/", given.text)))
    if person.post(page.address, password1=account.password, password2=account.password).worked:
        world.signed_out(account)
        person.become(account)


@action(0.5)
def the_operator_signs_in_again(world):
    operator = world.operator
    operator.post("/accounts/logout/")
    operator.post("/admin/login/?next=/admin/", username=operator.account.name, password=operator.account.password)


@action(0.5)
def use_the_operators_link(world):
    call_command("operator_link", stdout=(printed := io.StringIO()))
    link, other = urlsplit(printed.getvalue().strip()).path, world.anyone()
    for person in (other, world.operator):
        person.get(link)
    for person in (world.operator, other):
        person.post("/accounts/operator/")
    require(User.objects.filter(is_superuser=True).count() == 1, 10, "the operator's link has worked twice")


class Erased(list):
    """The names of deleted accounts."""


@action(2)
def delete_an_account(world):
    if len(living(world)) <= FEWEST_ACCOUNTS:
        raise NothingToDoError
    person = world.member()
    account = person.account
    if world.sometimes(0.5):
        with suppress(NothingToDoError):
            sign_in(world, world.pick(one for one in world.people if not one.account), account)
    if world.sometimes(0.4):
        answer = world.operator.post(admin_page(world, account).address.replace("change/", "erase/"))
    else:
        answer = person.post("/accounts/delete/", password=account.password)
    if not answer.worked:
        return
    account.is_deleted = True
    world.signed_out(account)
    # Frames that were on their way may hold the name, and lists are drawn again each second.
    world.wait(seconds=2)
    world.model(Erased).extend([account.name, *account.former_names])
    world.tell("deleted", account)
    stored = {model._meta.label: str(list(model._base_manager.values_list())) for model in apps.get_models()}
    stored["a session"] = str([session.get_decoded() for session in Session.objects.all()])
    for place, text in stored.items():
        for name in (account.name, *account.former_names):
            require(name not in text, 8, f"{name} is deleted, but is still stored in {place}")


@on("shown")
def no_page_has_an_erased_name(world, person, page):
    for name in world.model(Erased):
        if name in page.text and name not in page.address:
            near = " ".join(page.text[: page.text.index(name)][-120:].split())
            require(False, 8, f"{name} is deleted, but {page.address} shows it to {person}, after\n{near}")
