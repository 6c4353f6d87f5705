"""Refusals that the review's page, steps and record share."""

from django.http import JsonResponse
from django.utils.translation import gettext as _


def never_dealt() -> str:
    return _("This table closed before the cards were dealt, so there is nothing to review.")


def json_refusal(reason: str, status: int) -> JsonResponse:
    return JsonResponse({"error": reason}, status=status, json_dumps_params={"ensure_ascii": False})
