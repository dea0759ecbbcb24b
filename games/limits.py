"""How much one address or one player may do. docs/self-hosting.md lists these figures."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from accounts.services import locked_player
from core.limits import Rate
from core.refusals import TooMany
from games.models import ONLINE_COMPANIES

MAX_OPEN_ONLINE_TABLES = 20


CREATING = Rate(
    "create", 300, 60, gettext_noop("Too many new games from your network. Wait a minute.")
)
JOINING = Rate("join", 300, 60, gettext_noop("Too many joins from your network. Wait a minute."))
CONNECTING = Rate(
    "connect", 1200, 60, gettext_noop("Too many connections from your network. Wait a minute.")
)
REACTING = Rate(
    "react", 3, 15, gettext_noop("That’s a lot of reactions. Wait a moment."), per_address=False
)


def require_room_for_table(player: Player) -> None:
    """Call inside the transaction that seats the player."""
    # The lock makes two requests at once count one after the other.
    locked_player(player)
    tables = player.seats.filter(is_open=True, game__setup__company__in=ONLINE_COMPANIES)
    if tables.count() >= MAX_OPEN_ONLINE_TABLES:
        reason = _("You are at %(limit)d online tables already. Finish or leave one first.")
        raise TooMany(reason % {"limit": MAX_OPEN_ONLINE_TABLES})
