"""Who waits for a game, as rows to tap, and the reader's own place in the queue."""

import math
from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from core.faces import NOBODY, Face
from core.house_rules import differences
from core.sheets import first_sheet
from games import waiting
from games.models import HOST_SEAT, OpenOffer, Pace, Seat, Ticket
from games.services import arrivals
from yatzy.rules import RULES

MOST_LISTED = 10
"""Of the queue, and as many offers."""


@dataclass(frozen=True, slots=True)
class Waiter:
    name: str
    face: Face
    details: list[str]
    note: str
    url: str
    """Where a tap posts."""


def waiters(viewer: Player | None) -> list[Waiter]:
    liked = [viewer.last_start.get("rules", "") if viewer else "", first_sheet().key]
    seats = Prefetch("game__seats", Seat.objects.select_related("player__user"))
    offers = waiting.offers_for(viewer).select_related("game").prefetch_related(seats)
    return [
        *(_in_queue(rival, liked) for rival in waiting.free_rivals(viewer, MOST_LISTED)),
        *(_on_offer(offer) for offer in offers.order_by("pk")[:MOST_LISTED]),
    ]


def _in_queue(ticket: Ticket, liked: list[str]) -> Waiter:
    player = ticket.player
    key = next((key for key in liked if key in ticket.sheets), ticket.rules_key)
    return _waiter(
        # To be in the queue is to be online.
        player if player.shows_online else None,
        [_(RULES[key].name), str(Pace.FAST.label)],
        _("Away, and will be called") if waiting.is_away(ticket) else _("Here now"),
        {"ticket": ticket.pk, "rules": key},
    )


def _on_offer(offer: OpenOffer) -> Waiter:
    game = offer.game
    details = [_(game.rules.name), str(Pace.DAYS.label)]
    if game.seat_count > 2:
        seats = {"taken": len(game.seating), "seats": game.seat_count}
        details.append(_("%(taken)d of %(seats)d seats taken") % seats)
    note = " ".join(differences(game.rules))
    return _waiter(game.seating[HOST_SEAT].player, details, note, {"offer": offer.pk})


def _waiter(player: Player | None, details: list[str], note: str, query: dict[str, Any]) -> Waiter:
    """A guest's name is free text, which the home page doesn't publish."""
    if player and player.user_id and not player.is_private:
        name, face = player.name, player.face
    else:
        name, face = _("Someone"), NOBODY
    return Waiter(name, face, details, note, reverse("waiting-join", query=query))


def sheets_in_words(ticket: Ticket) -> str:
    if RULES.keys() <= set(ticket.sheets):
        return _("Any sheet")
    return " / ".join(_(RULES[key].name) for key in ticket.sheets)


def own_place(player: Player | None) -> dict[str, Any]:
    """For the bar on other pages: the time that is left in the queue, or the call to a table."""
    tickets = Ticket.objects.filter(player=player, stays=True).select_related("game")
    ticket = tickets.first() if player else None
    if player is None or ticket is None:
        return {}
    if waiting.has_lapsed(ticket):
        return {"has_lapsed": True}
    if (game := ticket.game) is None:
        count = math.ceil(waiting.stay_left(ticket).total_seconds() / 60)
        left = ngettext("%(count)d minute left", "%(count)d minutes left", count)
        return {"time_left": left % {"count": count}}
    if not arrivals.is_awaited(game, player):
        return {}
    [rival] = (seat for seat in game.seating if seat.player_id != player.pk)
    return {"match": game, "rival": rival.display_name}
