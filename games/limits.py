"""How much one address or one player may do. docs/limits.md lists these figures."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from accounts.services import locked_player
from core.limits import Rate
from core.refusals import Refusal, TooMany
from games.models import HOST_SEAT, ONLINE_COMPANIES, Answer, Game

MAX_OPEN_ONLINE_TABLES = 20
MAX_UNFINISHED_IN_A_DAY = 100
MAX_TAKE_BACKS = 200
MAX_UNANSWERED_BY_ONE = 5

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
CHALLENGING = Rate(
    "challenge",
    60,
    3600,
    gettext_noop("That’s a lot of challenges. Try in an hour."),
    per_address=False,
)


def require_room_for_challenge(player: Player, opponent: Player) -> None:
    """Call with both locked, inside the transaction that holds the seat."""
    own_tables = player.seats.filter(index=HOST_SEAT, is_open=True).values("game")
    unanswered = opponent.holds.filter(answer=Answer.NONE_YET, game__in=own_tables)
    if unanswered.count() >= MAX_UNANSWERED_BY_ONE:
        reason = _("%(name)s has yet to answer %(limit)d challenges of yours.")
        raise TooMany(reason % {"name": opponent.name, "limit": MAX_UNANSWERED_BY_ONE})


def require_room_for_table(player: Player) -> None:
    """Call inside the transaction that seats the player."""
    # The lock makes two requests at once count one after the other.
    locked_player(player)
    tables = player.seats.filter(is_open=True, game__setup__company__in=ONLINE_COMPANIES)
    if tables.count() >= MAX_OPEN_ONLINE_TABLES:
        reason = _("You are at %(limit)d online tables already. Finish or leave one first.")
        raise TooMany(reason % {"limit": MAX_OPEN_ONLINE_TABLES})


def require_room_for_game(player: Player) -> None:
    """For a game that is not online. Call inside the transaction that makes it.

    Only the last day's games count, so that old ones never keep anyone from playing.
    """
    locked_player(player)
    since = timezone.now() - timedelta(days=1)
    recent = player.seats.filter(is_open=True, index=0, game__created_at__gt=since)
    unfinished = recent.exclude(game__setup__company__in=ONLINE_COMPANIES)
    if unfinished.count() >= MAX_UNFINISHED_IN_A_DAY:
        reason = _(
            "You have left %(limit)d games unfinished in one day. "
            "Finish one or give it up on the home page first."
        )
        raise TooMany(reason % {"limit": MAX_UNFINISHED_IN_A_DAY})


def require_room_for_take_back(game: Game) -> None:
    """It is the only move that a game could have any number of. `game` must be locked."""
    take_backs = game.moves.filter(entry__type="take_back")
    # Each raised the version twice, with its box, so an ordinary game needs no count.
    if game.version >= 2 * MAX_TAKE_BACKS and take_backs.count() >= MAX_TAKE_BACKS:
        reason = _("This game has had all its %(limit)d take-backs, so that box stays.")
        raise Refusal(reason % {"limit": MAX_TAKE_BACKS})
