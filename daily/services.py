"""Opening days, and starting their games."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from core import solving
from core.refusals import NotAllowed, Refusal
from daily import days, rota
from daily.models import Attempt, Challenge
from daily.selectors import opened_days
from games.models import Game, Mode, Round
from games.services import creation
from rounds import services as rounds
from yatzy.setup import Setup, setup_for


def turn_the_day() -> Challenge:
    """Closes earlier days, and opens and returns today. Any number of callers may do so at once."""
    rounds.end_overdue_attempts()
    today = days.today()
    return opened_days().filter(date=today).first() or _open(today)


@transaction.atomic
def _open(day: date) -> Challenge:
    challenge = locked(day)
    if not challenge.is_opened:
        setup = setup_for(Mode.DAILY, challenge.rules, challenge.opening)
        challenge.round = Round.objects.create(setup=setup, closes_at=days.closes_at(day))
        challenge.save(update_fields=["round"])
        solving.want(challenge.rules)
    return challenge


def locked(day: date) -> Challenge:
    """The day's row, which is made from the rota if there is none."""
    challenges = Challenge.objects.select_for_update(no_key=True)
    if challenge := challenges.filter(date=day).first():
        return challenge
    Challenge.objects.bulk_create([rota.read().day(day)], ignore_conflicts=True)
    return challenges.get(date=day)


def start(*, player: Player) -> Game:
    """The player's one attempt of today, finished or not."""
    game = rounds.start_attempt(round=turn_the_day().opened_round, player=player, mode=Mode.DAILY)
    if game is None:
        raise Refusal(_("Today’s Daily is over. The next one opens at midnight."))
    return game


def require_closed(challenge: Challenge) -> None:
    if not challenge.is_closed:
        raise NotAllowed(_("That day can be played unranked once it has closed."))


def start_past_day(*, player: Player, challenge: Challenge) -> Game:
    round = challenge.opened_round
    setup = setup_for(Mode.ARCHIVE, round.setup.rules, dict(round.setup.opening))
    return rounds.start_after_close(round=round, player=player, mode=Mode.ARCHIVE, setup=setup)


def start_trial(*, player: Player, setup: Setup) -> Game:
    """For an editor: an ordinary game alone, with a secret of its own."""
    solving.want(setup.rules)
    seats, opening = [creation.person(player)], dict(setup.opening)
    return creation.create_game(rules=setup.rules, opening=opening, mode=Mode.SOLO, seats=seats)


def void(attempt: Attempt, *, reason: str, by: str) -> None:
    rounds.void(attempt, mode=Mode.DAILY, played_on=attempt.challenge.date, reason=reason, by=by)
