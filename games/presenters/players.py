"""The players: their tabs, and their places at the end."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.labels import Label, labels_for
from core.faces import Face
from games.models import Level, Seat, Status
from games.presenters.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class PlayerView:
    index: str
    name: str
    label: Label
    """The name, for a narrow place."""
    face: Face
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
    faces = view.game.seat_faces
    return [
        PlayerView(
            index=str(seat.index),
            name=view.name(seat.index),
            label=_labels(view.names)[seat.index],
            face=faces[seat.index],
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


@lru_cache(maxsize=1024)
def _labels(names: tuple[str, ...]) -> list[Label]:
    return labels_for(names)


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
