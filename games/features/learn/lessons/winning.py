"""The lessons on points, and on choosing between moves."""

from django.utils.translation import gettext_noop as _

from .steps import Lesson, Outcome, Step

SCORING = Lesson(
    "scoring",
    _("Scoring"),
    "10D",
    (
        Step(
            task=_("[10D] is worth 3 points, [2S] is worth 2, and each ace and jack 1. Take the most points."),
            floor="10D 9S 2S KH",
            hand="10S 2H KD",
            theirs="4D 5C QC",
            answer="10S",
            right=Outcome(_("Three points for [10D].")),
            wrong={
                "2H": Outcome(_("That is 2 points. There is a better card to take.")),
                "KD": Outcome(_("Kings are worth no points.")),
            },
            relies_on=("two", "scoring"),
        ),
        Step(
            task=_(
                "Whoever takes the most cards gets 30 points, and 27 cards make sure of it. You have 23. Get to 27."
            ),
            floor="3D 4H 7C 2S KH",
            hand="7S 2H",
            theirs="QD 5C",
            answer="7S",
            right=Outcome(_("That makes 27 cards. The 30 points are yours when the round ends.")),
            wrong={"2H": Outcome(_("[2S] is worth 2 points, but that makes only 25 cards. The 30 matter more."))},
            piles=(23, 12),
            relies_on=("two", "scoring", "most_cards", "ranks"),
        ),
    ),
)

SAFE_CARDS = Lesson(
    "safe-cards",
    _("What is safe to lay"),
    "KS",
    (
        Step(
            task=_("You can take nothing. Lay the card that gives no chance of a basra."),
            floor="3C",
            hand="4H KS",
            theirs="7S QD",
            answer="KS",
            right=Outcome(_("No single card matches both a three and a king."), "QD"),
            wrong={"4H": Outcome(_("[3C] and [4H] add up to seven, so any seven makes a basra."), "7S")},
        ),
        Step(
            task=_("Again you can take nothing. Lay the card that you can best afford to lose."),
            floor="KH 9C",
            hand="10D 4S",
            theirs="10C 6H",
            answer="4S",
            right=Outcome(_("[10D] stays in your hand, where it may yet take a card and score."), "6H"),
            wrong={"10D": Outcome(_("That hands 3 points to any ten or jack."), "10C")},
            relies_on=("scoring",),
        ),
        Step(
            task=_("The floor is empty. The other three fives have been played, and no other nine has. Which is safe?"),
            floor="",
            hand="5C 9H",
            theirs="9D KC",
            answer="5C",
            right=Outcome(_("No five is left to make a basra with. It pays to remember what has gone."), "KC"),
            wrong={"9H": Outcome(_("Three nines are still out, and any of them makes a basra."), "9D")},
            piles=(12, 12),
            relies_on=("komi",),
        ),
    ),
)

COUNTING = Lesson(
    "counting",
    _("Counting the last deal"),
    "AS",
    (
        Step(
            task=_(
                "In the last deal, the cards you have not seen are your opponent's hand: [8C] and [KD]. Lay safely."
            ),
            floor="5S",
            hand="3D 4H",
            theirs="8C KD",
            answer="4H",
            right=Outcome(_("That makes nine, and you knew that no nine was left."), "KD"),
            wrong={"3D": Outcome(_("That makes eight, and your opponent holds [8C]."), "8C")},
            piles=(24, 23),
        ),
        Step(
            task=_("Whoever captures last gets the rest of the floor. Your opponent holds only [6D]. Win [10D]."),
            floor="KS 10D 6H",
            hand="KH 8C",
            theirs="6D",
            answer="8C",
            right=Outcome(_("You kept your capture for last, and won [10D] and the most cards."), "6D, KH"),
            wrong={"KH": Outcome(_("Now your opponent captures last, and gets all that is left."), "6D, 8C")},
            piles=(23, 23),
        ),
    ),
)
