"""The players: their tabs, and their places at the end."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.labels import Label, labels_for
from core.jinja import static_url
from games.models import Level, Seat, Status
from games.presenters.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class PlayerView:
    index: str
    name: str
    label: Label
    """The name, for a narrow place."""
    face: str
    """A bot's picture. People get their initial."""
    initial: str
    total: str
    place: str
    is_bot: bool
    """Also when a bot has taken over the seat."""
    note: str
    has_forfeited: bool
    is_online_person: bool
    to_move: bool
    is_shown: bool

    @property
    def tab_classes(self) -> str:
        forfeited = " has-forfeited" if self.has_forfeited else ""
        return f"tab seat-{self.index}{' to-move' if self.to_move else ''}{forfeited}"


def present_players(view: Viewpoint) -> list[PlayerView]:
    state, shown, playing = view.state, _shown_seat(view), view.game.status == Status.PLAYING
    return [
        PlayerView(
            index=str(seat.index),
            name=view.name(seat.index),
            label=_labels(view.names)[seat.index],
            face=face_of(seat),
            initial=_initial(view, seat),
            total=str(played.sheet.total),
            place=str(place or ""),
            is_bot=bool(seat.bot or (played.forfeit and view.game.setup.is_online)),
            note=_note(seat, forfeited=played.forfeit is not None),
            has_forfeited=view.game.setup.is_online and played.forfeit is not None,
            is_online_person=view.game.setup.is_online and not seat.bot,
            to_move=playing and seat.index == state.turn.seat,
            is_shown=seat.index == shown,
        )
        for seat, played, place in zip(view.game.seating, state.seats, view.places, strict=True)
    ]


def face_of(seat: Seat) -> str:
    return static_url(f"img/{seat.name.lower()}.svg") if seat.bot else ""


@lru_cache(maxsize=1024)
def _labels(names: tuple[str, ...]) -> list[Label]:
    return labels_for(names)


def _initial(view: Viewpoint, seat: Seat) -> str:
    if seat.name or view.is_you(seat.index):
        return (seat.name or view.name(seat.index))[0].upper()
    return str(seat.index + 1)


def _note(seat: Seat, *, forfeited: bool) -> str:
    if seat.bot:
        # Translators: the level is Easy, Medium, Hard or Champion.
        return _("%(level)s bot") % {"level": Level(seat.bot).label}
    return pgettext("a player's standing", "forfeited") if forfeited else ""


def _shown_seat(view: Viewpoint) -> int:
    """A phone shows one sheet: the one where something is happening."""
    state = view.state
    if view.game.is_over:
        return min(view.seats or range(len(state.seats)), key=lambda seat: view.places[seat] or 0)
    if state.last_score and not view.may_move:
        return state.last_score.turn.seat
    return state.turn.seat
