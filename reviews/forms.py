"""What a review's pages read from their address."""

from django import forms
from django.utils.translation import gettext as _

from core.refusals import NotFound
from yatzy.review import Decision, Review


def read_decision(review: Review, move: str | int) -> Decision:
    last = len(review.decisions)
    try:
        number: int = forms.IntegerField(min_value=1, max_value=last).clean(move)
    except forms.ValidationError:
        raise NotFound(_("This game has moves 1 to %(last)d.") % {"last": last}) from None
    return review.decisions[number - 1]
