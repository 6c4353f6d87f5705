from games.extension import Feature, Job, clock_set_back, match_graded, move_back

from .job import look_for_farms
from .models import Progress
from .search import note_graded

FEATURE = Feature(
    needs=["moderation"],
    hooks=[clock_set_back.calls(move_back(Progress, "leased_until")), match_graded.calls(note_graded)],
    jobs=[Job(60, look_for_farms)],
)
