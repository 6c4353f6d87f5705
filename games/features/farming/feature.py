from games.extension import Feature, Job, clock_set_back, move_back

from .job import look_for_farms
from .models import Progress

FEATURE = Feature(
    needs=["moderation"],
    hooks=[clock_set_back.calls(move_back(Progress, "leased_until"))],
    jobs=[Job(60, look_for_farms)],
)
