"""A script for `Server.run` that puts every feature to use."""

STORY = """
from games.services.matches.leaving import resign
from games.services.lobby.rematch import rematch
from django.test import override_settings
from tests.site.every_feature import use_every_feature

mona, sami, hala, omar = map(person, ("mona", "سامي", "hala", "عبد الله"))
rematch(finished(mona, sami, rated=True, target=101).id, mona)
finished(mona, sami, hala, omar, teams=True, rated=True, preset="egyptian", secret=1)
play_on(resign(play_on(dealt(mona, sami, hala, rated=True, target=0, jokers=2, secret=2), 15).id, hala.pk))
resign(dealt(hala, mona, rated=True, secret=3).id, hala.pk)
finished(omar, preset="daq-arba", bots="easy", secret=4)
with override_settings(ALLOWED_HOSTS=["testserver"]):
    use_every_feature(mona, sami, hala, omar)
seated(hala)
play_on(dealt(mona, sami, rated=True, target=0, pace=120, secret=5), 10)
"""
