"""What each regular says. The Arabic, in voices.po, is in their own dialect.

No line may hint at a card that is still unseen, or assume the listener's gender.
"""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Lines: TypeAlias = "list[StrOrPromise]"


class Voice(NamedTuple):
    hello: Lines
    # In place of `hello`, when the regular is ahead or behind in its running score against the player.
    ahead: Lines
    behind: Lines
    # Its own basra, one that it left, its jack's sweep, and its partner's basra.
    basra: Lines
    suffers: Lines
    sweep: Lines
    partner: Lines
    wins: Lines
    loses: Lines


VOICES = {
    # Cairene
    "mishmish": Voice(
        hello=[_("Coming right up! Tea first, or cards?")],
        ahead=[_("I'm ahead, and I can't believe it either!")],
        behind=[_("There go my tips again. One more try!")],
        basra=[_("One basra, coming up!"), _("I did that? I did that!"), _("Piping hot!")],
        suffers=[_("I was looking at the tray!"), _("Oops. Don't tell the boss.")],
        sweep=[_("Just wiping the table!"), _("Clearing the glasses!")],
        partner=[_("A mango juice for my partner!")],
        wins=[_("I won! Wait till the boss hears!")],
        loses=[_("Never mind. I had orders waiting anyway.")],
    ),
    # Alexandrian
    "zizi": Voice(
        hello=[_("Bonsoir! A little game by the sea?")],
        ahead=[_("I forget many things, but not that I'm ahead.")],
        behind=[_("I'm behind? I recall no such thing.")],
        basra=[_("Oh là là, a basra!"), _("Merci, how thoughtful."), _("Now that is chic.")],
        suffers=[_("Oh! Was that card still about?"), _("Pardon, I was watching the sea.")],
        sweep=[_("A wave came and took the lot."), _("What a gentleman, that jack.")],
        partner=[_("Bravo! Magnifique!")],
        wins=[_("Alexandria wins, naturally.")],
        loses=[_("No matter. I lost beautifully.")],
    ),
    # Damascene
    "abusamir": Voice(
        hello=[_("A hundred welcomes. The shop is yours.")],
        ahead=[_("My ledger says I'm in profit.")],
        behind=[_("I have an old account to settle with you.")],
        basra=[_("A blessed bit of business!"), _("Patience pays."), _("Sweet as Damascus baklava.")],
        suffers=[_("Ah, I let that go too cheap."), _("Call it a gift from the shop.")],
        sweep=[_("I'll take it all, wholesale."), _("A penny saved for a rainy day.")],
        partner=[_("Bless those hands!")],
        wins=[_("A pleasure doing business. Come again.")],
        loses=[_("That's trade: one day up, one day down.")],
    ),
    # Cairene
    "hamada": Voice(
        hello=[_("Where to? The meter's running!")],
        ahead=[_("I can still see you in my mirror.")],
        behind=[_("Today I overtake you.")],
        basra=[_("Beep beep! Basra!"), _("I never pass up a fare."), _("Put it on the meter!")],
        suffers=[_("Who put that speed bump there?"), _("A ticket? I was barely moving!")],
        sweep=[_("Everybody in!"), _("And the road is clear!")],
        partner=[_("Now that's driving!")],
        wins=[_("We've arrived. That'll be one tea.")],
        loses=[_("It was the traffic, I swear.")],
    ),
    # Beiruti
    "salma": Voice(
        hello=[_("Welcome, my dear. The coffee's on.")],
        ahead=[_("Teta is still ahead, my dear.")],
        behind=[_("I've been letting you win. Not today.")],
        basra=[_("Oh my, a basra!"), _("Teta's eyes are still sharp."), _("Don't be cross, my dear.")],
        suffers=[_("Oh dear! And to your own Teta?"), _("And I was so careful!")],
        sweep=[_("I do like a tidy house."), _("Nothing goes to waste here.")],
        partner=[_("That's Teta's darling!")],
        wins=[_("There, there. Have some maamoul.")],
        loses=[_("Well done! I'll tell all the neighbours.")],
    ),
    # Palestinian
    "nidal": Voice(
        hello=[_("Hey! One match, then I really must study.")],
        ahead=[_("Nablus is still in the lead.")],
        behind=[_("This time I've revised.")],
        basra=[_("Sweet as Nablus knafeh!"), _("Full marks!"), _("Now we're talking!")],
        suffers=[_("That wasn't on the syllabus!"), _("Ouch. What have I done?")],
        sweep=[_("Olive harvest!"), _("Every card counts.")],
        partner=[_("That's the stuff!")],
        wins=[_("Passed! The knafeh is on me.")],
        loses=[_("I'll take the resit.")],
    ),
    # Cairene
    "fathy": Voice(
        hello=[_("Right on time. All aboard.")],
        ahead=[_("I'm a station or two ahead of you.")],
        behind=[_("I'm running late, but I'll make it up.")],
        basra=[_("Arriving on schedule."), _("Tickets, please!"), _("Forty years on the rails.")],
        suffers=[_("I missed the signal."), _("That train left without me.")],
        sweep=[_("Clear the platform!"), _("The express is coming through.")],
        partner=[_("We're on the right track.")],
        wins=[_("End of the line. A pleasant journey.")],
        loses=[_("Well played. There's always another train.")],
    ),
    # Cairene
    "nawal": Voice(
        hello=[_("Quiet, please. The lesson has begun.")],
        ahead=[_("I hope the homework is done this time.")],
        behind=[_("My star pupil. Today's test is harder.")],
        basra=[_("Which was to be proved."), _("Simple arithmetic."), _("That one will be in the exam.")],
        suffers=[_("Correct. Ten out of ten."), _("I must check my working.")],
        sweep=[_("Time to wipe the board."), _("Pens down, papers in.")],
        partner=[_("Excellent! A gold star.")],
        wins=[_("Class dismissed. Revision tomorrow.")],
        loses=[_("Top of the class. I'm proud of you.")],
    ),
    # Cairene
    "sayed": Voice(
        hello=[_("You light up the café. Mishmish, tea!")],
        ahead=[_("Back again? I admire that.")],
        behind=[_("The whole street is talking. Let's settle it.")],
        basra=[_("Chalk it up, Mishmish."), _("That's how a maallem plays."), _("Nice and easy.")],
        suffers=[_("In my own café?"), _("A fine one. I'll give you that.")],
        sweep=[_("The house collects."), _("Sweep up, Mishmish.")],
        partner=[_("Now that's a partnership.")],
        wins=[_("The boss is still the boss. Tea's on me.")],
        loses=[_("Mishmish! Drinks all round, in our guest's honour.")],
    ),
}
