"""Taking a seat at a friends' table, and the question before a player leaves theirs."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.house_rules import differences, rules_title
from core.solving import is_too_large
from games.models import HOST_SEAT, LEVELS_THAT_NEED_A_TABLE, Level, Mode, Status
from games.presenters.challenge import Challenge, present_challenge
from games.presenters.viewpoint import Viewpoint


class Lobby(NamedTuple):
    link: str
    terms: str
    differences: list[str]
    is_host: bool
    levels: Sequence[tuple[str, object]]
    has_free_seat: bool
    has_held_seat: bool
    challenge: Challenge | None


class Leaving(NamedTuple):
    question: str
    cost: str
    button: str
    route: str = "give-up"
    lobby: str = ""
    """Sent along, so that leaving a lobby never turns into resigning."""


def present_lobby(view: Viewpoint, site_url: str) -> Lobby:
    game = view.game
    terms = f"{rules_title(game.rules)} · {game.get_pace_display()}"
    link = site_url + game.get_absolute_url()
    left_out = LEVELS_THAT_NEED_A_TABLE if is_too_large(game.rules) else ()
    levels = [(key, label) for key, label in Level.choices if key not in left_out]
    return Lobby(
        link=link,
        terms=terms,
        differences=differences(game.rules),
        is_host=HOST_SEAT in view.seats,
        levels=levels,
        has_free_seat=game.free_seats > 0,
        has_held_seat=bool(game.held),
        challenge=present_challenge(view),
    )


def empty_seats(view: Viewpoint) -> list[str]:
    """What their tabs say."""
    held = [_("You") if hold == view.hold else str(hold) for hold in view.game.held]
    return [f"{name}?" for name in held] + [_("Free seat")] * view.game.free_seats


def present_leaving(view: Viewpoint) -> Leaving | None:
    """None if the viewer has nothing to leave."""
    game = view.game
    if not any(game.seating[seat].is_open for seat in view.seats):
        return None
    if game.status == Status.WAITING:
        return _leaving_lobby(view)
    if game.setup.is_online:
        return _leaving_online(view)
    cost = _("It ends here, and can’t be taken up again.")
    if game.mode == Mode.DAILY:
        cost += " " + _("It is your only attempt today, and your streak ends.")
    elif game.mode == Mode.EVENT:
        cost += " " + _("It is your only attempt at this round, and counts as 0.")
    return Leaving(_("Give up this game?"), cost, _("Give up"))


def _leaving_lobby(view: Viewpoint) -> Leaving:
    game, player_id = view.game, view.game.seating[view.seats[0]].player_id
    if HOST_SEAT in view.seats:
        cost = _("It closes for everyone.")
        if game.held:
            button = pgettext("a challenge", "Withdraw")
            return Leaving(_("Withdraw this challenge?"), _("The table closes."), button, lobby="1")
    elif any(hold.player_id == player_id for hold in game.challenged):
        cost = _("The others play without you.")
    else:
        cost = _("Your seat comes free.")
    return Leaving(_("Leave this table?"), cost, _("Leave"), lobby="1")


def _leaving_online(view: Viewpoint) -> Leaving:
    game, played = view.game, view.state.seats
    if played[view.seats[0]].forfeit:
        cost = _("A bot has your seat already, and keeps it.")
        return Leaving(_("Leave this table?"), cost, _("Leave"))
    if game.awaited:
        cost = _("It ends for everyone, and counts for nobody.")
        return Leaving(_("Call this game off?"), cost, _("Call off"), route="call-off")

    if len(game.people_playing) > 1:
        cost = _("A bot takes your seat, and you place last.")
        if any(seat.forfeit for seat in played):
            cost = _("A bot takes your seat, and you place below everyone who stays.")
        if game.rated:
            cost += " " + _("This match is rated. Leaving counts as a loss.")
    elif any(seat.is_bot for seat in played):
        cost = _("It ends here, and can’t be taken up again.")
    else:
        cost = _("Everyone else has forfeited, so you win. Your score counts only if you play on.")
        return Leaving(_("End this game?"), cost, _("End the game"))
    return Leaving(_("Resign this game?"), cost, _("Resign"))
