from accounts.deletion import account_deleted
from accounts.models import User
from basra_site.web.hooks import Locks

from .models import FinishedLesson, FirstTry, RevisitedMistake, Solver


@account_deleted.subscribe(Locks.OTHER)
def forget(user: User) -> None:
    for model in (Solver, FirstTry, FinishedLesson, RevisitedMistake):
        model.objects.filter(user=user).delete()
