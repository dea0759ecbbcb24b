"""docs/limits.md lists these figures."""

from django.utils.translation import gettext_noop

from core.limits import Rate

ANSWERING = Rate(
    "puzzle", 600, 60, gettext_noop("Too many answers from your network. Try again in a minute.")
)
MOST_PUZZLES = 5000
"""Of each sheet."""
