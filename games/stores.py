"""What the core stores about people."""

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import preferences
from accounts.models import EarlierName, SessionOwner, User
from games import models
from games.feature import Rows, Stored

_ACCOUNT = (
    "username email language date_joined last_login is_staff barred_from_rated shows_online challengers last_table"
    " preset teams"
)
_ENTRY = "pool match__code before after created_at"


def _email_words() -> str:
    use = gettext("An e-mail address is optional, and is used only to reset your password.")
    if settings.SENDS_MAIL:
        return " ".join([use, gettext("That message passes through the operator's mail service.")])
    return " ".join([use, gettext("This site sends no e-mail.")])


STORES = [
    Stored(
        _(
            "Your account holds your name, a hash of your password, your language, picture and preferences, and the"
            " options of your last table. It also holds when you joined and last signed in, and what the account is"
            " allowed to do."
        ),
        [
            Rows(User, "pk", "account", " ".join([_ACCOUNT, *preferences.DEFAULTS]), kept=True),
            Rows(Group),
            Rows(Permission),
        ],
    ),
    Stored(
        _("If your name changes, the earlier one is kept, so that deleting your account can erase that too."),
        [Rows(EarlierName, "user", "earlier_names", "name")],
    ),
    Stored(lazy(_email_words, str)(), []),
    Stored(
        _("Each browser that you sign in on has a session, which lasts for a year or until you sign out."),
        [Rows(Session, "owner__user"), Rows(SessionOwner, "user")],
    ),
    Stored(
        _(
            "Every match is kept for good: who played, the cards, each move and its time, who left, ran out of time or"
            " had a hint, the result and any analysis. The phrases that you send at a table are not stored."
        ),
        [
            Rows(
                models.Seat,
                "user",
                "matches",
                "match__code index result place points left_why ended_at match__voided_at",
                kept=True,
            ),
            *map(Rows, (models.Match, models.Round, models.Move)),
            *map(Rows, (models.AnalysedRound, models.Outline)),
        ],
    ),
    Stored(
        _("The stars and notes that you put on your matches are kept until you remove them. Only you see them."),
        [Rows(models.Star, "user", "stars", "match__code starred note")],
    ),
    Stored(
        _(
            "Your matches add up to your ratings and their history, your totals, and your record against each opponent."
            " The top players of each month are kept too."
        ),
        [
            Rows(
                models.Career,
                "user",
                "career",
                "played wins draws losses left basras rounds streak best_streak",
                kept=True,
            ),
            Rows(
                models.Rivalry,
                "user",
                "opponents",
                "opponent__username bot played wins draws losses house_wins first_won_at",
                kept=True,
                exported_if={"public": False},
            ),
            Rows(models.Rating, "user", "ratings", "pool value matches peak last_played_at", kept=True),
            Rows(models.RatingChange, "user", "rating_changes", _ENTRY, kept=True),
            Rows(models.RatingRefund, "user", "rating_refunds", _ENTRY, kept=True),
            Rows(models.MonthResult),
        ],
    ),
    Stored(
        _(
            "For your level, the site keeps how much your choices lost in each analysed round. Only you and the"
            " operator see your level, and these figures go when you delete your account."
        ),
        [Rows(models.RoundEvidence, "seat__user", "level_evidence", "seat__match__code number is_duel sums")],
    ),
    Stored(
        _("The records that you upload, up to 50, are kept, with the names in them, until you remove them."),
        [Rows(models.Upload, "user", "uploads", "code uploaded_at record")],
    ),
    Stored(
        _("Until an analysis that you are waiting for is done, the site notes that, so that players take turns."),
        [Rows(models.Analysis, "asked_by", kept=True, blanked={"asked_by": None})],
    ),
    Stored(
        _(
            "While you are online, the site notes which tables you have open, whether you have another page open, and"
            " whether you are looking for a match."
        ),
        [Rows(models.Presence), Rows(models.Seek)],
    ),
    Stored(
        _("For half an hour, the site keeps your answer to the offer of a match, so that you are not asked again."),
        [Rows(models.OfferSeat, "user", "offers", "offer__preset offer__expires_at answer")],
    ),
    Stored(
        _("The admin keeps a log of which operator changed which account, and when."),
        [Rows(LogEntry, mentions="object_repr")],
        is_for_fair_play=True,
    ),
]
