"""The rate limits on accounts. allauth's own are off, since they cannot tell the wait or take back a failed try.

A café, or a mobile carrier's customers, may share one address, so the limits for an address are high.
"""

from basra_site.web.limits import Rate
from basra_site.web.too_many import limit_posts, network_of, player_or_network

SIGN_UPS = Rate("sign-ups", 1200, 600)
NEW_GUESTS = Rate("guests", 300, 600)
SIGN_INS = Rate("sign-ins", 3000, 300)
FAILED_SIGN_INS = Rate("failed-sign-ins", 500, 300)
GUESSES_AT_A_PASSWORD = Rate("guesses", 10, 300)
# In place of the two above, which anyone can use up.
GUESSES_ON_A_KNOWN_DEVICE = Rate("device-guesses", 10, 300)
RESET_REQUESTS = Rate("reset-requests", 30, 600)
MAILS_TO_A_MAILBOX = Rate("reset-mails", 5, 3600)
RESETS = Rate("resets", 60, 600)
PASSWORD_CHANGES = Rate("password-changes", 10, 300)
# Changing the e-mail address and deleting the account, which both ask for the password.
CONFIRMATIONS = Rate("confirmations", 10, 300)

limit_sign_ups = limit_posts(SIGN_UPS, network_of)
limit_sign_ins = limit_posts(SIGN_INS, network_of)
limit_resets = limit_posts(RESETS, network_of)
limit_password_changes = limit_posts(PASSWORD_CHANGES, player_or_network)
limit_confirmations = limit_posts(CONFIRMATIONS, player_or_network)
