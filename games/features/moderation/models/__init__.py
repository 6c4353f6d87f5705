from .case import Case, Proof, Sign
from .entry import Action, Entry
from .message import Message, News
from .report import Reason, Report
from .sanction import Kind, Sanction
from .word import RefusedWord

__all__ = [
    "Action",
    "Case",
    "Entry",
    "Kind",
    "Message",
    "News",
    "Proof",
    "Reason",
    "RefusedWord",
    "Report",
    "Sanction",
    "Sign",
]
