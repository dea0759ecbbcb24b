"""The end of a game: who won, and the offer to play again."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Status
from games.presenters.commentary import Commentary, last_score_in_words
from games.presenters.players import PlayerView
from games.presenters.viewpoint import Viewpoint
from games.services import rematch


@dataclass(frozen=True, slots=True)
class Ending:
    standings: list[PlayerView]
    again: str
    """The label of the button that asks for the same game again, if there is one."""
    has_asked: bool
    rematch_note: str
    rematch_url: str


def present_ending(view: Viewpoint, players: list[PlayerView]) -> Ending:
    game = view.game
    ranked = [player for player in players if player.place] if len(players) > 1 else []
    may_ask = bool(view.seats) and rematch.is_possible(game)
    again = _("Rematch") if game.is_online else _("Play again")
    return Ending(
        standings=sorted(ranked, key=lambda player: player.place),
        again=again if may_ask else "",
        has_asked=any(game.seating[seat].wants_rematch for seat in view.seats),
        rematch_note=_rematch_note(view),
        rematch_url=game.rematch.get_absolute_url() if game.rematch else "",
    )


def comment_on_ending(view: Viewpoint) -> Commentary:
    game, state = view.game, view.state
    if game.status == Status.ABANDONED:
        line = _("This game was given up.") if game.started_at else _("This table has closed.")
        return Commentary(line, line, "sorry", "end")
    winners = [seat for seat, place in enumerate(state.places) if place == 1]
    line = _headline(view, winners)
    totals = [f"{view.name(index)}: {seat.sheet.total}." for index, seat in enumerate(state.seats)]
    spoken = _rematch_note(view) or " ".join([last_score_in_words(view), line, *totals])
    if not set(winners) & set(view.seats):
        return Commentary(line, spoken, "sorry" if view.seats else "", "end")
    cheer = _("Well played!") if len(state.seats) == 1 else _("Winner!")
    return Commentary(line, spoken, "pleased", "win", _("A tie!") if winners[1:] else cheer)


def _headline(view: Viewpoint, winners: list[int]) -> str:
    values = {"name": view.name(winners[0]), "points": view.state.seats[winners[0]].sheet.total}
    if len(winners) > 1:
        return _("A tie at %(points)d points!") % values
    if not view.is_you(winners[0]):
        alone = _("%(name)s scored %(points)d points.")
        return (_("%(name)s wins with %(points)d!") if view.state.seats[1:] else alone) % values
    alone = _("You scored %(points)d points!")
    return (_("You win with %(points)d!") if view.state.seats[1:] else alone) % values


def _rematch_note(view: Viewpoint) -> str:
    people = [seat for seat in view.game.seating if not seat.bot]
    keen = [seat for seat in people if seat.wants_rematch]
    if not keen or view.game.rematch_id:
        return ""
    if any(seat.index in view.seats for seat in keen):
        undecided = ", ".join(seat.display_name for seat in people if seat not in keen)
        return _("Waiting for %(names)s…") % {"names": undecided}
    return _("Ready for a rematch: %(names)s.") % {"names": ", ".join(map(str, keen))}
