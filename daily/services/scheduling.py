"""An editor's plans for today and the days to come."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from core.refusals import Refusal
from daily import days
from daily.models import Challenge
from yatzy.rules import Rules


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
    rota = days.rota_rules(day)
    challenge, _created = Challenge.objects.select_for_update(no_key=True).get_or_create(
        date=day, defaults={"rules_key": rota.key}
    )
    if day < days.today() or challenge.is_closed:
        raise Refusal(_("%(day)s is over, so it can’t be changed.") % {"day": challenge})
    challenge.rules_key = plan.rules_for(challenge).key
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
