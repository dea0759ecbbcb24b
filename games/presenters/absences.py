"""What the table says of people who are not playing their seats: not yet, or no longer."""

from django.utils.translation import gettext as _

from games.presenters.viewpoint import Viewpoint
from games.selectors import running_clock
from yatzy.game import ForfeitReason


def waiting_line(view: Viewpoint) -> str:
    if not view.is_awaited:
        line = _("Waiting for %(names)s to come. No clock runs until then.")
        return line % {"names": awaited_names(view)}
    if running_clock(view.game.seating[view.seats[0]].player_id):
        return _("No clock runs here until your other game is over.")
    return _("The game has begun. No clock runs until everyone is here.")


def awaited_names(view: Viewpoint) -> str:
    return ", ".join(map(view.name, view.game.awaited))


def seat_news(view: Viewpoint) -> str:
    """Of the latest move, if a seat changed hands with it."""
    match view.game.last_entry:
        case {"type": "timeout" | "forfeit", "seat": seat}:
            return stand_in_line(view, seat)
        case {"type": "reclaim", "seat": seat} if view.is_you(seat):
            return _("You have your seat back.")
        case {"type": "reclaim", "seat": seat}:
            return _("%(name)s is back.") % {"name": view.name(seat)}
    return ""


def stand_in_line(view: Viewpoint, seat: int) -> str:
    played = view.state.seats[seat]
    if played.forfeit is ForfeitReason.RESIGNED:
        yours = _("You resigned, so Hops has your seat.")
        theirs = _("%(name)s resigned, so Hops has that seat.")
    elif played.forfeit:
        yours = _("Your time ran out twice, so Hops has your seat.")
        theirs = _("%(name)s ran out of time twice, so Hops has that seat.")
    else:
        yours = _("Time ran out, so Hops finishes this turn. The next is yours.")
        if len(played.sheet.open_boxes) == 1:
            yours = _("Time ran out, so Hops finishes your last turn.")
        theirs = _("Time ran out, so Hops finishes the turn for %(name)s.")
    return (yours if view.is_you(seat) else theirs) % {"name": view.name(seat)}
