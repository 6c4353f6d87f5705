from .capturing import BASRA, JACK, KOMI, MATCHING, SUMS
from .winning import COUNTING, SAFE_CARDS, SCORING

LESSONS = {lesson.slug: lesson for lesson in (MATCHING, SUMS, JACK, BASRA, KOMI, SCORING, SAFE_CARDS, COUNTING)}
