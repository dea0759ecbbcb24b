"""A site that was running keeps its rota and its plans."""

from datetime import date, timedelta

from daily import rota
from daily.models import Challenge
from tests.conftest import PLAIN_ROTA


def test_the_rota_and_the_plans_are_as_they_were(upgraded, new_rota):
    week = [rota.planned_for(date(2027, 3, 1) + timedelta(days=day)) for day in range(7)]
    assert tuple(day.rules_key for day in week) == PLAIN_ROTA
    assert all(day.setup.is_standard and not day.wants_medals for day in week)

    christmas, eve = (Challenge.objects.get(date=date(2026, 12, day)) for day in (25, 24))
    assert (christmas.title, christmas.is_by_rota) == ("Six dice for Christmas", False)
    assert eve.is_by_rota
