from games.engine.errors import BasraError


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
