"""The lessons on what each card takes."""

from django.utils.translation import gettext_noop as _

from .steps import Lesson, Outcome, Step

MATCHING = Lesson(
    "matching",
    _("Matching"),
    "8S",
    (
        Step(
            task=_("A card takes its match from the floor. Play the card that has one."),
            floor="3C 8D KH",
            hand="8S 6H",
            theirs="2D QC",
            answer="8S",
            right=Outcome(_("Both eights go to your pile.")),
            wrong={"6H": Outcome(_("There is no six to take, so [6H] just stays on the floor."))},
        ),
        Step(
            task=_("A card takes all its matches at once. Take as many cards as you can."),
            floor="QD 4C QS 9H",
            hand="QH 9S KC",
            theirs="2D 5C 6C",
            answer="QH",
            right=Outcome(_("One queen took two. Queens and kings take only their matches.")),
            wrong={
                "9S": Outcome(_("That takes one card. Another of yours takes two.")),
                "KC": Outcome(_("A king takes only a king, and there is none.")),
            },
            relies_on=("ranks",),
        ),
    ),
)

SUMS = Lesson(
    "sums",
    _("Adding up"),
    "9H",
    (
        Step(
            task=_("A number also takes cards that add up to it. Find the sum."),
            floor="4S KC 5D 2H",
            hand="9H 3C QD",
            theirs="8D 8C 10S",
            answer="9H",
            right=Outcome(_("[4S] and [5D] make nine.")),
            wrong={
                "3C": Outcome(_("Nothing on the floor adds up to three.")),
                "QD": Outcome(_("A queen has no number, so it takes no sum.")),
            },
        ),
        Step(
            task=_("One card takes its match and several sums together. An ace counts as one. Take five cards."),
            floor="AS 3D 7S KH 6H 4C",
            hand="7H 5S",
            theirs="2D QC",
            answer="7H",
            right=Outcome(_("It took [7S], then [AS] with [6H], then [3D] with [4C].")),
            wrong={"5S": Outcome(_("That takes only [AS] and [4C]. Look for three ways to make seven."))},
        ),
    ),
)

JACK = Lesson(
    "jack",
    _("The jack"),
    "JH",
    (
        Step(
            task=_("A jack takes everything on the floor. Take it all."),
            floor="3H 9C KD 6S QS",
            hand="JH 6D",
            theirs="2D 5C",
            answer="JH",
            right=Outcome(_("Five cards with one jack.")),
            wrong={"6D": Outcome(_("That takes one card, and leaves four for your opponent."))},
        ),
        Step(
            task=_("The floor is empty, so you must lay a card. Which one?"),
            floor="",
            hand="JS 8C",
            theirs="4D KC",
            answer="8C",
            right=Outcome(_("Now your jack waits for a floor worth taking."), "KC"),
            wrong={"JS": Outcome(_("On an empty floor a jack takes nothing. It is burnt, and stays there."))},
        ),
    ),
)

BASRA = Lesson(
    "basra",
    _("The basra"),
    "10H",
    (
        Step(
            task=_("Clear the whole floor with a match or a sum, and that is a basra: 10 points. Make one."),
            floor="2C 6D",
            hand="8H 6S JD",
            theirs="4D KC 9S",
            answer="8H",
            right=Outcome(_("Basra! [8H] lies face up in your pile to mark it.")),
            wrong={
                "6S": Outcome(_("[2C] is still on the floor, so that is no basra.")),
                "JD": Outcome(_("A jack clears any floor, so that does not count as a basra.")),
            },
            relies_on=("basra", "restricted"),
        ),
        Step(
            task=_("A jack makes a basra in just one way: on a lone jack. It is worth 20."),
            floor="JH",
            hand="JS 5D",
            theirs="4D KC",
            answer="JS",
            right=Outcome(_("A double basra!")),
            wrong={"5D": Outcome(_("A five cannot take a jack, and now the jack is no longer alone."))},
            relies_on=("jack_basra",),
            without_jack_basra=Step(
                task=_("In your game a jack never makes a basra, even on a lone jack. But it takes one. Take it."),
                floor="JH",
                hand="JS 5D",
                theirs="4D KC",
                answer="JS",
                right=Outcome(_("No basra, but each jack is worth a point.")),
                wrong={"5D": Outcome(_("A five cannot take a jack, and now the jack is no longer alone."))},
                preset="egyptian",
            ),
        ),
    ),
)

KOMI = Lesson(
    "komi",
    _("The komi"),
    "7D",
    (
        Step(
            task=_("In Egyptian rules [7D] is the komi. It takes everything, like a jack. Take it all."),
            floor="KS 9C QH 4S",
            hand="7D 9H",
            theirs="2D 5C",
            answer="7D",
            right=Outcome(_("The komi took all four cards.")),
            wrong={"9H": Outcome(_("That takes one card. The komi would take all four."))},
            preset="egyptian",
            relies_on=("komi",),
        ),
        Step(
            task=_("The komi makes a basra if the floor is all numbers and adds up to 10 or less. Make one."),
            floor="2H 3S 4C",
            hand="7D 7C JH",
            theirs="KD 6C QS",
            answer="7D",
            right=Outcome(_("Basra! The floor added up to nine.")),
            wrong={
                "7C": Outcome(_("Only [7D] is the komi. This seven leaves [2H] behind.")),
                "JH": Outcome(_("The jack takes the same cards, but makes no basra.")),
            },
            preset="egyptian",
            relies_on=("komi",),
        ),
    ),
)
