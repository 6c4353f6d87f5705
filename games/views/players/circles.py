"""The groups of people to which a viewer can narrow a list of standings."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from django.http import HttpRequest

from accounts.models import User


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


# Features add to this. Each gives a player's circles.
finders: list[Callable[[User], list[Circle]]] = []


def narrowing(request: HttpRequest) -> Narrowing:
    user = request.user
    circles = (
        [circle for find in finders for circle in find(user)] if isinstance(user, User) and user.has_profile else []
    )
    return Narrowing(circles, next((circle for circle in circles if circle.key == request.GET.get("among")), None))
