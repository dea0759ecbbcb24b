"""The time until a moment. The page's script keeps it running."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from django.utils import timezone

from daily import days


@dataclass(frozen=True, slots=True)
class Countdown:
    seconds: str
    text: str


def countdown_to(moment: datetime) -> Countdown:
    seconds = max(0, ceil((moment - timezone.now()).total_seconds()))
    return Countdown(str(seconds), f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}")


def to_next_daily() -> Countdown:
    return countdown_to(days.begins_at(days.today() + days.ONE_DAY))
