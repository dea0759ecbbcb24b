"""The end of a game: who won, and the offer to play again."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games import rated_pairs
from games.models import Mode
from games.outcomes import End, how_it_ended
from games.presenters.challenge import why_it_closed
from games.presenters.commentary import Commentary, last_score_in_words
from games.presenters.players import PlayerView
from games.presenters.viewpoint import Viewpoint
from yatzy.game import ForfeitReason
from yatzy.setup import Company

_ROUTES = {"withdraw": "again/withdraw", "look-again": "look-again"}


class NextStep(NamedTuple):
    id: str
    label: str
    classes: str = "button primary"
    link: str = ""
    """Without one it is a button, which sends the ending's form."""


@dataclass(frozen=True, slots=True)
class Ending:
    standings: list[PlayerView]
    margin: str
    """By how much it was won or lost."""
    lone_total: str
    """Of a finished game for one, which has no standings."""
    reason: str
    """Why the places are as they are, where the totals don't say."""
    rematch_note: str
    route: str
    next_step: NextStep


def present_ending(view: Viewpoint, players: list[PlayerView]) -> Ending:
    ranked = [player for player in players if player.place] if len(players) > 1 else []
    step = _next_step(view)
    return Ending(
        standings=sorted(ranked, key=lambda player: player.place),
        margin=_margin(view),
        lone_total=players[0].total if len(players) == 1 and view.state.is_finished else "",
        reason=_reason(view),
        rematch_note=_rematch_note(view),
        route=_ROUTES.get(step.id, "again"),
        next_step=step,
    )


def _next_step(view: Viewpoint) -> NextStep:
    game = view.game
    if game.rematch:
        return NextStep("rematch", _("To the rematch"), link=game.rematch.get_absolute_url())
    with_strangers = view.seats and game.setup.company is Company.STRANGERS
    if with_strangers and how_it_ended(game) is End.CALLED_OFF:
        return NextStep("look-again", _("Find another game"))
    if not (view.seats and game.may_play_again):
        # After shared dice the way to the round's page comes first.
        classes = "button" if game.setup.has_shared_dice else "button primary"
        return NextStep("new-game", _("New game"), classes, reverse("home"))
    if any(game.seating[seat].wants_rematch for seat in view.seats):
        return NextStep("withdraw", pgettext("a request for a rematch", "Withdraw"), "button")
    if rated_pairs.is_agreed(game.setup):
        counts = rated_pairs.would_count(game)
        return NextStep("again", _("Rated rematch") if counts else _("Unrated rematch"))
    return NextStep("again", _("Rematch") if game.setup.is_online else _("Play again"))


def comment_on_ending(view: Viewpoint, players: list[PlayerView]) -> Commentary:
    winners = [seat for seat, place in enumerate(view.places) if place == 1]
    if not winners:
        line = _without_winner(view)
        return Commentary(line, _rematch_note(view) or line, "sorry", "end")
    line = _headline(view, winners)
    parts = [last_score_in_words(view), line, _reason(view), *map(_total_in_words, players)]
    spoken = _rematch_note(view) or " ".join(filter(None, parts))
    if not set(winners) & set(view.seats):
        return Commentary(line, spoken, "sorry" if view.seats else "", "end")
    if not view.state.is_finished:
        return Commentary(line, spoken, "pleased", "end")
    cheer = _("Well played!") if len(players) == 1 else _("Winner!")
    return Commentary(line, spoken, "pleased", "win", _("A tie!") if winners[1:] else cheer)


def _without_winner(view: Viewpoint) -> str:
    game = view.game
    match how_it_ended(game):
        case End.CALLED_OFF:
            return _("This game was called off. It counts for nobody.")
        case End.DAY_CLOSED if game.mode == Mode.EVENT:
            return _("The round closed before this game was finished.")
        case End.DAY_CLOSED:
            return _("The day closed before this game was finished.")
        case End.CLOSED:
            return why_it_closed(view) or _("This table has closed.")
    if game.last_entry and game.last_entry.get("reason") == ForfeitReason.TIMED_OUT:
        return _("Time ran out twice, and only bots were left.")
    return _("This game was given up.")


def _headline(view: Viewpoint, winners: list[int]) -> str:
    totals = [seat.sheet.total for seat in view.state.seats]
    winner = winners[0]
    if len(winners) > 1:
        yours = theirs = _("A tie at %(points)d points!")
    elif len(totals) == 1:
        yours, theirs = _("You scored %(points)d points!"), _("%(name)s scored %(points)d points.")
    elif view.state.is_finished and sum(total >= totals[winner] for total in totals) == 1:
        yours, theirs = _("You win with %(points)d!"), _("%(name)s wins with %(points)d!")
    else:
        yours, theirs = _("You win by forfeit!"), _("%(name)s wins by forfeit!")
    values = {"name": view.name(winner), "points": totals[winner]}
    return (yours if view.is_you(winner) else theirs) % values


def _margin(view: Viewpoint) -> str:
    """A loser's distance to the winner, or else the winner's to the next. Forfeits have none."""
    state = view.state
    totals = {seat: one.sheet.total for seat, one in enumerate(state.seats) if not one.forfeit}
    if not state.is_finished or len(totals) <= 1:
        return ""
    first, second, *_rest = sorted(totals, key=lambda seat: -totals[seat])
    own = next(filter(view.is_you, view.seats), first)
    if own not in totals:
        return ""
    if behind := totals[first] - totals[own]:
        words = ngettext(
            "You were %(count)d point behind.", "You were %(count)d points behind.", behind
        )
        return words % {"count": behind}
    ahead = totals[first] - totals[second]
    words = ngettext(
        "%(count)d point ahead of %(name)s.", "%(count)d points ahead of %(name)s.", ahead
    )
    return words % {"count": ahead, "name": view.name(second)} if ahead else ""


def _reason(view: Viewpoint) -> str:
    all_left = any(view.places) and not view.state.is_finished
    return _("Everyone forfeited, so the last to go wins.") if all_left else ""


def _total_in_words(player: PlayerView) -> str:
    note = f", {player.note}" if player.has_forfeited else ""
    return f"{player.name}: {player.total}{note}."


def _rematch_note(view: Viewpoint) -> str:
    people = [seat for seat in view.game.seating if not seat.bot]
    keen = [seat for seat in people if seat.wants_rematch]
    for seat in people:
        if seat.declined_rematch and view.seats and seat.index not in view.seats:
            return _("%(name)s said no thanks to a rematch.") % {"name": seat.display_name}
    if not keen or view.game.rematch_id or not view.game.may_play_again:
        return ""
    if any(seat.index in view.seats for seat in keen):
        note, named = _("Waiting for %(names)s…"), [seat for seat in people if seat not in keen]
    else:
        note, named = _("Ready for a rematch: %(names)s."), keen
    return note % {"names": ", ".join(seat.display_name for seat in named)}
