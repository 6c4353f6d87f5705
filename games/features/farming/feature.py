from games.extension import Feature, Job

from .job import look_for_farms

FEATURE = Feature(needs=["moderation"], jobs=[Job(60, look_for_farms)])
