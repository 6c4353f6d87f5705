"""Which Arabic a player speaks at the table: what they chose, or else a guess at their country."""

from django.conf import settings
from django.http import HttpRequest

from accounts import preferences
from accounts.models import Speech
from games.views.common.your_game import GUESS_COOKIE, region_among, your_game

BY_REGION = dict.fromkeys(("eg", "sd", "ly"), Speech.EGYPTIAN) | dict.fromkeys(
    ("lb", "sy", "jo", "ps"), Speech.LEVANTINE
)
BY_PRESET = {"egyptian": Speech.EGYPTIAN} | dict.fromkeys(("lebanese", "jordanian", "palestinian"), Speech.LEVANTINE)


def speech_of(request: HttpRequest, table_preset: str) -> str:
    """Where someone lives says more than the rules that they play, and their own rules more than this table's."""
    if chosen := preferences.current(request)["speech"]:
        return str(chosen)
    if region := region_among(request, BY_REGION):
        return BY_REGION[region]
    own = your_game(request)
    return speech_for(request.COOKIES.get(GUESS_COOKIE, ""), "" if own.is_default else own.preset, table_preset)


def speech_for(*presets: str) -> str:
    """That of the first of these rules to have one. Egyptian is the most widely understood."""
    return next((BY_PRESET[name] for name in (*presets, settings.SITE_PRESET) if name in BY_PRESET), Speech.EGYPTIAN)
