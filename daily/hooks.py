"""Where apps above `daily` may take part, without `daily` importing them."""

from collections.abc import Callable

from django.db.models import Q

board_exclusions: list[Callable[[], Q]] = []
"""Each gives a filter on `Attempt` for results that the site leaves off all of its boards."""
