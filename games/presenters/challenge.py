"""What a table with held seats says to its host, to those who are challenged and to others."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games import rated_pairs
from games.models import HOST_SEAT, Answer, Game, Hold
from games.presenters.clock import span_in_words
from games.presenters.viewpoint import Viewpoint


class Answered(NamedTuple):
    words: str
    name: str
    withdraw: str
    """What to send to withdraw this seat alone. Empty unless the viewer may."""


class Challenge(NamedTuple):
    title: str
    note: str
    rating: str
    time_left: str
    answers: list[Answered]
    """Empty where the title says it all."""
    may_answer: bool


def present_challenge(view: Viewpoint) -> Challenge | None:
    """For a waiting table. None if no seat was ever held there."""
    game = view.game
    if not game.challenged:
        return None
    is_host, may_answer = HOST_SEAT in view.seats, view.hold in game.held
    is_duel = game.seat_count == 2 and len(game.challenged) == len(game.held) == 1
    answers = [
        Answered(
            answer_in_words(hold),
            str(hold),
            str(hold.pk) if is_host and hold in game.held else "",
        )
        for hold in game.challenged
        if hold.player_id and hold != view.hold and not is_duel
    ]
    return Challenge(
        title=_title(view),
        note=_note(view),
        rating=rating_in_words(game),
        time_left=span_in_words(game.due_at - timezone.now()) if game.due_at else "",
        answers=answers,
        may_answer=may_answer,
    )


def _title(view: Viewpoint) -> str:
    game, host = view.game, {"name": view.game.seat_names[HOST_SEAT]}
    if view.hold in game.held:
        return _("%(name)s challenges you") % host
    if HOST_SEAT in view.seats and game.held:
        return _("You have challenged %(names)s") % {"names": held_names(game)}
    if view.seats:
        return _("Invite your friends") if game.free_seats else _("You have your seat")
    return _("There is a seat for you") if game.free_seats else _("These seats are held")


def _note(view: Viewpoint) -> str:
    game = view.game
    if view.hold in game.held:
        return _("No clock runs until everyone is here.") if game.has_short_clock else ""
    if view.seats:
        return _("You needn’t wait here. Your inbox will call you.") if game.held else ""
    if view.hold:
        return _to_the_challenged(view.hold)
    return "" if game.free_seats else _("If one of them is yours, sign in as that member.")


def held_names(game: Game) -> str:
    return ", ".join(map(str, game.held))


def rating_in_words(game: Game) -> str:
    """Before the start."""
    if not rated_pairs.is_agreed(game.setup):
        return ""
    if rated_pairs.would_count(game):
        return _("This match is rated. Leaving counts as a loss.")
    return _("Not rated if it begins today: only a pair’s first three games a day count.")


def answer_in_words(hold: Hold) -> str:
    words: dict[str, str] = {
        Answer.NONE_YET: _("%(name)s has not answered yet."),
        Answer.ACCEPTED: _("%(name)s accepted."),
        Answer.DECLINED: _("%(name)s declined."),
        Answer.WITHDRAWN: _("The challenge to %(name)s was withdrawn."),
        Answer.EXPIRED: _("%(name)s didn’t answer in time."),
    }
    return words[hold.answer] % {"name": hold}


def why_it_closed(view: Viewpoint) -> str:
    """Empty if no challenge has to do with it."""
    if view.hold and (words := _to_the_challenged(view.hold)):
        return words
    answered = [(hold.answered_at, hold) for hold in view.game.challenged if hold.answered_at]
    if not answered:
        return ""
    _moment, last = max(answered, key=lambda pair: pair[0])
    if last.player_id is None:
        return _("The member who was challenged has left the site.")
    if last.answer == Answer.WITHDRAWN:
        return _("This challenge was withdrawn.")
    return "" if last.answer == Answer.ACCEPTED else answer_in_words(last)


def _to_the_challenged(hold: Hold) -> str:
    words: dict[str, str] = {
        Answer.DECLINED: _("You declined this challenge."),
        Answer.WITHDRAWN: _("This challenge was withdrawn."),
        Answer.EXPIRED: _("This challenge has expired."),
    }
    return words.get(hold.answer, "")
