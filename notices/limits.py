"""How much one address may do. docs/limits.md lists these figures."""

from django.utils.translation import gettext_noop

from core.limits import Rate

MOST_SOCKETS_FOR_ADDRESS = 500

# Apart from the tables' own, so that browsing can't keep anyone from a game.
CONNECTING = Rate(
    "inbox", 600, 60, gettext_noop("Too many connections from your network. Wait a minute.")
)
SUBSCRIBING = Rate(
    "subscribe", 60, 60, gettext_noop("Too many tries from your network. Wait a minute.")
)
