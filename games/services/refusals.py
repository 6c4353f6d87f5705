from basra_site.web import limits
from games.engine.errors import N_, BasraError


class RefusedError(BasraError):
    """A request that changes nothing, with the reason for the player."""

    status = 409


class NotAllowedError(RefusedError):
    status = 403


class TooManyError(RefusedError):
    status = 429


class TooFastError(TooManyError):
    def __init__(self, template: str, /, wait: int) -> None:
        super().__init__(template)
        self.wait = wait


def check_rate(rate: limits.Rate, user_id: int, reason: str = N_("you have done that many times just now")) -> None:
    """Counts one more of the player's actions, or refuses it."""
    if wait := limits.spend((rate, user_id)):
        raise TooFastError(reason, wait)
