"""An editor's plans for days."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from core import solving
from core.refusals import Refusal
from daily import days, rota, services, sprints
from daily.models import Challenge
from daily.plans import Plan, Targets, name_of
from games.models import Mode
from rounds import services as rounds
from yatzy.setup import Setup, setup_for


def applied(plan: Plan, challenge: Challenge, week: rota.Rota) -> Plan:
    """What the day would have. An empty plan is all of the rota's, words and medals too."""
    usual = week.plan_for(challenge.date)
    if challenge.is_begun:
        is_usual = plan == Plan() and usual.setup == challenge.setup
        return usual if is_usual else replace(plan, setup=challenge.setup)
    return usual if plan == Plan() else replace(plan, setup=plan.setup or usual.setup)


@transaction.atomic
def schedule(*, dates: Sequence[date], plan: Plan, insists: bool = False) -> list[Challenge]:
    """Replaces what was planned for these days: for all of them, or after a refusal for none.

    A day whose game is frozen as another keeps that, or is refused if the caller `insists`.
    """
    week = rota.read()
    if plan.setup:
        require_solvable(plan.setup)
        solving.want(plan.setup.rules)
    return [_schedule_day(day, plan, week, insists=insists) for day in sorted(dates)]


def _schedule_day(day: date, plan: Plan, week: rota.Rota, *, insists: bool) -> Challenge:
    challenge = services.locked(day)
    if day < days.today() or challenge.is_closed:
        raise Refusal(_("%(day)s is over, so it can’t be changed.") % {"day": challenge})
    own = applied(plan, challenge, week)
    assert own.setup
    played = setup_for(Mode.DAILY, own.setup.rules, dict(own.setup.opening))
    if challenge.round and not rounds.change_setup(challenge.round, played):
        own = replace(own, setup=challenge.setup)
    challenge.take(own)
    if plan.setup not in (None, challenge.setup):
        if insists:
            raise Refusal(why_frozen(challenge))
        if plan.targets.gold:
            # They were made for another game.
            challenge.take(replace(own, targets=Targets(), wants_medals=True))
    require_in_reach(challenge.targets, challenge.setup)
    challenge.is_by_rota = plan == Plan()
    challenge.save()
    return challenge


def require_solvable(setup: Setup) -> None:
    if solving.is_too_large(setup.rules):
        raise Refusal(
            _(
                "These rules are too large for Hops to work out, and a Daily needs his score and"
                " his review. With six dice, turn saved throws off and leave a box out, or give"
                " the boxes an order."
            )
        )


def require_in_reach(targets: Targets, setup: Setup) -> None:
    scores = targets.medals.values()
    if max(scores, default=0) > (highest := sprints.highest_total(setup)):
        reason = _("Nobody could reach that target: the highest score in %(sheet)s is %(score)d.")
        raise Refusal(reason % {"sheet": name_of(setup), "score": highest})
    if scores and min(scores) <= (start := setup.opening_sheet.total):
        reason = _("Everyone would reach that target: the sprint starts at %(score)d.")
        raise Refusal(reason % {"score": start})


def why_frozen(challenge: Challenge) -> str:
    reason = _(
        "The sheet of %(day)s is frozen as %(sheet)s: someone has already begun that day, "
        "and everyone must play the same game."
    )
    return reason % {"day": challenge, "sheet": challenge.game_name}
