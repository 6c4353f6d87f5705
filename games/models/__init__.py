from .analysis import AnalysedRound, Analysis, Backfill
from .career import Career, Rivalry
from .evidence import RoundEvidence
from .live import Presence, Process, Seek, Seeking, Uptime
from .match import Author, EndReason, Match, Move, Round, Status, Unrated, Vacated
from .month import Calendar, ClosedMonth, MonthResult
from .offer import Answer, Offer, OfferSeat
from .outline import Outline
from .rating import Pool, Rating, RatingChange, RatingRefund
from .seat import LeftWhy, Result, Seat
from .star import Star
from .upload import Upload

__all__ = [
    "AnalysedRound",
    "Analysis",
    "Answer",
    "Author",
    "Backfill",
    "Calendar",
    "Career",
    "ClosedMonth",
    "EndReason",
    "LeftWhy",
    "Match",
    "MonthResult",
    "Move",
    "Offer",
    "OfferSeat",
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
    "RoundEvidence",
    "Seat",
    "Seek",
    "Seeking",
    "Star",
    "Status",
    "Unrated",
    "Upload",
    "Uptime",
    "Vacated",
]
