"""One seeded program that plays a cast of people through the whole site. docs/promises.md describes it.

Twelve browsers and an operator use a new site, in both languages, as visitors, guests and members. A step is one
action, such as a card, a ban, a restart or a wait of up to a month. The model learns of tables, results and notices
from pages. It reads from the database only a table's kind and club, the next deadline, and whether an erased name is
stored. `basra audit` runs every 1,000 steps.

To see that it notices a broken promise, make one of these edits and run seed 1. A rare fault needs more than one run.

    1. `one_clock._asked` asks nobody.
    2. `admission.turned_away` turns nobody away.
    3. `blocks.hidden_from` hides nobody.
    4. `counting.is_in_career` counts void matches.
    5. `dates.month_of` turns in UTC.
    6. Clubs do not send `club_changed`.
    7. `stale.is_stale` is never true.
    8. `erasing.erase` leaves mentions.
    9. `clear_guests` deletes the row before its hooks have run.
"""
