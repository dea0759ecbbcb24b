"""What only a table's whole page needs, such as its own reloads and a way back to a seat."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from core.house_rules import differences, sheet_url
from core.solving import Outlook, outlook
from games import unsolved
from games.models import Game, Status
from games.presenters.hints import shows_hints
from games.selectors import is_turn_of
from houses.presenters import set_url
from houses.selectors import Shelf
from yatzy.setup import Allowed

WATCHING_SECONDS = 2
CHOOSING_SECONDS = 10
"""A reload loses the focus and whatever was being chosen."""
_LONG_HEADING = 16


class WayBack(NamedTuple):
    url: str
    label: str
    reason: str
    """Empty if nothing shows that the visitor had a seat."""


def page_context(
    game: Game, viewer: Player, *, is_unattended: bool, was_seated: bool
) -> dict[str, Any]:
    seats = game.seats_of(viewer) if viewer.pk else ()
    # A page that reloads itself can't tell whether anyone is looking, so the player must say so.
    must_ask = game.awaited or (game.has_short_clock and game.status == Status.WAITING)
    flags = {"unattended": must_ask, "seated": seats or was_seated}
    query = "&".join(flag for flag, is_set in flags.items() if is_set)
    url, seconds = game.get_absolute_url(), _seconds_to_reload(game, seats)
    has_coach = game.setup.allows(Allowed.COACH) and outlook(game.rules) is not Outlook.TOO_LARGE
    name = Shelf(viewer).title(game.rules)
    heading = f"{game.get_mode_display()} · {name}" if game.setup.has_shared_dice else name
    return {
        "game": game,
        "rules_name": name,
        "heading": heading,
        "has_long_heading": len(heading) > _LONG_HEADING,
        "rules_url": sheet_url("rules", game.rules),
        "differences": differences(game.rules),
        "set_url": set_url(game.rules),
        "description": (
            _("There is a seat for you. No account needed.")
            if game.status == Status.WAITING and game.free_seats
            else _("Come and watch.")
        ),
        "offers_coach": seats and has_coach and not game.is_over,
        "shows_hints": shows_hints(game, viewer, seats),
        "until_solved": _until_solved(game),
        "offers_extra_roll": seats and game.setup.allows(Allowed.EXTRA_ROLL),
        "is_member": viewer.user_id is not None,
        "reload": f"{seconds};url={url}?{query}".rstrip("?") if seconds else "",
        "asks_if_here": is_unattended and bool(set(seats) & set(game.awaited)),
        "way_back": None if seats else _way_back(game, viewer, was_seated=was_seated),
    }


def _until_solved(game: Game) -> str:
    # The host of a lobby may yet fill its seats with them.
    if unsolved.has_bot_that_needs_a_table(game) or game.status == Status.WAITING:
        if game.setup.allows(Allowed.COACH):
            return _("Meanwhile, Hard and Champion bots play on Medium and Teach me waits.")
        return _("Meanwhile, Hard and Champion bots play on Medium.")
    if game.setup.allows(Allowed.COACH):
        return _("Play on: Teach me and the review come when he is done.")
    return _("The review comes when he is done.")


def _way_back(game: Game, viewer: Player, *, was_seated: bool) -> WayBack | None:
    """Signing in or out in another tab, or a new password, makes a player a watcher."""
    onward = {"next": game.get_absolute_url()}
    if game.held and viewer.user_id is None:
        return WayBack(reverse("account_login", query=onward), _("Sign in"), "")
    if game.status != Status.PLAYING:
        return None
    if viewer.user_id is None:
        if not game.seats.filter(player__user__isnull=False).exists():
            return None
        reason = _("You have been signed out, so you are only watching. Sign in to play on.")
        url = reverse("account_login", query=onward)
        return WayBack(url, _("Sign in"), reason if was_seated else "")
    if not was_seated:
        return None
    reason = _("You are now signed in as %(name)s, who has no seat here.") % {"name": viewer.name}
    return WayBack(reverse("account"), _("Your account"), reason)


def _seconds_to_reload(game: Game, seats: tuple[int, ...]) -> int | None:
    if game.status == Status.WAITING:
        return CHOOSING_SECONDS if seats else None
    if game.is_over:
        has_asked = any(game.seating[seat].wants_rematch for seat in seats)
        return WATCHING_SECONDS if has_asked and not game.rematch_id else None
    if is_turn_of(game, seats):
        return CHOOSING_SECONDS if game.awaited else None
    return WATCHING_SECONDS
