from typing import Any

from django.http import HttpRequest


def context(request: HttpRequest) -> dict[str, Any]:
    switches = {"four_colour": False, "confirm_moves": True, "auto_flip": False, "phrases": True}
    return {"preferences": {"theme": "auto", "sound": True, **switches}}
