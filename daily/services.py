"""Opening days, starting their games, and an editor's plans for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import NotAllowed, Refusal
from daily import days
from daily.models import Attempt, Challenge
from daily.selectors import opened_days
from games.models import Game, Mode, Round
from rounds import services as rounds
from yatzy.rules import Rules
from yatzy.setup import setup_for


def turn_the_day() -> Challenge:
    """Closes earlier days, and opens and returns today. Any number of callers may do so at once."""
    rounds.end_overdue_attempts()
    today = days.today()
    return opened_days().filter(date=today).first() or _open(today)


@transaction.atomic
def _open(day: date) -> Challenge:
    challenge = _locked(day)
    if not challenge.is_opened:
        setup = setup_for(Mode.DAILY, challenge.rules)
        challenge.round = Round.objects.create(setup=setup, closes_at=days.closes_at(day))
        challenge.save(update_fields=["round"])
    return challenge


def _locked(day: date) -> Challenge:
    challenges = Challenge.objects.select_for_update(no_key=True)
    return challenges.get_or_create(date=day, defaults={"rules_key": days.rota_rules(day).key})[0]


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
    setup = setup_for(Mode.ARCHIVE, round.setup.rules)
    return rounds.start_after_close(round=round, player=player, mode=Mode.ARCHIVE, setup=setup)


def void(attempt: Attempt, *, reason: str, by: str) -> None:
    rounds.void(attempt, mode=Mode.DAILY, played_on=attempt.challenge.date, reason=reason, by=by)


@dataclass(frozen=True, slots=True)
class Plan:
    rules: Rules | None = None
    """None follows the weekly rota, or keeps a sheet that is frozen."""
    title: str = ""
    message: str = ""
    target: int | None = None
    insists_on_sheet: bool = False
    """Refuse a day whose sheet is frozen as another, instead of letting it keep that."""

    def rules_for(self, challenge: Challenge) -> Rules:
        if challenge.is_begun:
            return challenge.rules
        return self.rules or days.rota_rules(challenge.date)

    def would_change(self, challenge: Challenge) -> bool:
        stored = (challenge.rules, challenge.title, challenge.message, challenge.target)
        return stored != (self.rules_for(challenge), self.title, self.message, self.target)


@transaction.atomic
def schedule(*, dates: Sequence[date], plan: Plan) -> list[Challenge]:
    """Replaces what was planned for these days: for all of them, or after a refusal for none."""
    return [_schedule_day(day, plan) for day in sorted(dates)]


def _schedule_day(day: date, plan: Plan) -> Challenge:
    challenge = _locked(day)
    if day < days.today() or challenge.is_closed:
        raise Refusal(_("%(day)s is over, so it can’t be changed.") % {"day": challenge})
    rules = plan.rules_for(challenge)
    if not challenge.round or rounds.change_setup(challenge.round, setup_for(Mode.DAILY, rules)):
        challenge.rules_key = rules.key
    if plan.insists_on_sheet and plan.rules not in (None, challenge.rules):
        raise Refusal(why_frozen(challenge))
    _require_in_reach(plan.target, challenge.rules)
    challenge.title, challenge.message, challenge.target = plan.title, plan.message, plan.target
    challenge.save(update_fields=["rules_key", "title", "message", "target"])
    return challenge


def _require_in_reach(target: int | None, rules: Rules) -> None:
    if target and target > rules.highest_score:
        reason = _("Nobody could reach that target: the highest score in %(sheet)s is %(score)d.")
        raise Refusal(reason % {"sheet": _(rules.name), "score": rules.highest_score})


def why_frozen(challenge: Challenge) -> str:
    reason = _(
        "The sheet of %(day)s is frozen as %(sheet)s: someone has already begun that day, "
        "and everyone must play the same game."
    )
    return reason % {"day": challenge, "sheet": _(challenge.rules.name)}
