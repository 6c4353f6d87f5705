from .analysis import AnalysedRound, Analysis
from .career import Career, Rivalry
from .live import Presence, Process, Seek, Uptime
from .match import Author, EndReason, Match, Move, Round, Status, Unrated, Vacated
from .month import Calendar, ClosedMonth, MonthResult
from .outline import Outline
from .rating import Pool, Rating, RatingChange, RatingRefund
from .seat import LeftWhy, Result, Seat
from .upload import Upload

__all__ = [
    "AnalysedRound",
    "Analysis",
    "Author",
    "Calendar",
    "Career",
    "ClosedMonth",
    "EndReason",
    "LeftWhy",
    "Match",
    "MonthResult",
    "Move",
    "Outline",
    "Pool",
    "Presence",
    "Process",
    "Rating",
    "RatingChange",
    "RatingRefund",
    "Result",
    "Rivalry",
    "Round",
    "Seat",
    "Seek",
    "Status",
    "Unrated",
    "Upload",
    "Uptime",
    "Vacated",
]
