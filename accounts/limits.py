"""How many guests and sessions may be made. docs/limits.md lists these figures."""

from django.utils.translation import gettext_noop

from core.limits import Rate

NEW_GUESTS = Rate(
    "guest", 1200, 3600, gettext_noop("Too many new players from your network. Try in an hour.")
)
# A new face is copied to every seat that its player has had.
NEW_FACES = Rate(
    "face",
    120,
    600,
    gettext_noop("That’s a lot of new faces. Try again in a few minutes."),
    per_address=False,
)
# A class of 40 may share one account.
SIGNING_IN = Rate(
    "session",
    500,
    24 * 3600,
    gettext_noop("That’s a lot of sign-ins to this account for one day. Try tomorrow."),
    per_address=False,
)
OPENING_RESET_LINK = Rate(
    "reset-link",
    50,
    24 * 3600,
    gettext_noop("That link has been opened too often. Ask for a new one."),
    per_address=False,
)
