"""Works through the requested analyses in the background."""


async def step() -> None:
    pass
