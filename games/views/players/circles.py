"""The groups of people to which a viewer can narrow a list of standings."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from django.http import HttpRequest

from accounts.models import User
from basra_site.web.hooks import Question


class Circle(NamedTuple):
    # The value of `?among=`.
    key: str
    name: str
    # Gives the members' ids.
    members: Callable[[], Collection[int]]


class Narrowing(NamedTuple):
    circles: list[Circle]
    chosen: Circle | None

    def members(self) -> Collection[int] | None:
        return self.chosen.members() if self.chosen else None


circles_of = Question[User, Circle]()


def narrowing(request: HttpRequest) -> Narrowing:
    user = request.user
    circles = circles_of.ask(user) if isinstance(user, User) and user.has_profile else []
    return Narrowing(circles, next((circle for circle in circles if circle.key == request.GET.get("among")), None))
