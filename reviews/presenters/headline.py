"""The one sentence that a review leads with."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.presenters import SMALLEST_LOSS
from games.presenters.viewpoint import Viewpoint
from yatzy.review import Review, SeatReview

EVEN_LUCK = 3
"""In points."""
EVEN_PLAY = 2
"""In accuracy."""


@dataclass(frozen=True, slots=True)
class Headline:
    sentence: str
    picture: str


def headline(view: Viewpoint, review: Review) -> Headline:
    """Of the viewer, or else the first person, and the best placed of their rivals."""
    places = view.state.places
    ranked = sorted(range(len(places)), key=lambda seat: places[seat] or 0)
    own = min(ranked, key=lambda seat: (not view.is_you(seat), view.state.seats[seat].is_bot))
    rivals = [seat for seat in ranked if seat != own]
    if rivals:
        sentence = _compared(view, review, own, rivals[0])
        went_well = places[own] == 1
    else:
        sentence = _alone(view, review.seats[own])
        went_well = review.seats[own].total >= review.start
    return Headline(sentence, "img/hops-pleased.svg" if went_well else "img/hops-thinking.svg")


def _alone(view: Viewpoint, seat: SeatReview) -> str:
    you, is_perfect = view.is_you(0), seat.lost < SMALLEST_LOSS
    if is_perfect and seat.luck >= 0:
        yours = _("You played perfectly, and luck added %(luck)s.")
        theirs = _("%(name)s played perfectly, and luck added %(luck)s.")
    elif is_perfect:
        yours = _("You played perfectly, but bad luck cost you %(luck)s.")
        theirs = _("%(name)s played perfectly, but bad luck cost %(luck)s.")
    elif seat.luck >= 0:
        yours = _("Luck gave you %(luck)s, and your choices cost you %(lost)s.")
        theirs = _("Luck gave %(name)s %(luck)s, and their choices cost %(lost)s.")
    else:
        yours = _("Bad luck cost you %(luck)s, and your choices cost %(lost)s.")
        theirs = _("Bad luck cost %(name)s %(luck)s, and their choices cost %(lost)s.")
    values = {"luck": _whole_points(seat.luck), "lost": _whole_points(seat.lost)}
    return (yours if you else theirs) % (values | {"name": view.name(0)})


def _compared(view: Viewpoint, review: Review, own: int, rival: int) -> str:
    luckier, other = sorted((own, rival), key=lambda seat: -review.seats[seat].luck)
    first, second = review.seats[luckier], review.seats[other]
    gap = first.luck - second.luck
    lead = (first.accuracy or 0) - (second.accuracy or 0)
    if not (first.is_mostly_own and second.is_mostly_own):
        forms = _luck_only(gap)
    elif abs(lead) < EVEN_PLAY:
        forms = _even_play(gap)
    elif lead > 0:
        forms = _luckier_played_better(gap)
    else:
        forms = _other_played_better(gap)
    sentence = forms[0 if view.is_you(luckier) else 1 if view.is_you(other) else 2]
    names = {"luckier": view.name(luckier), "other": view.name(other)}
    sentence %= names | {"points": _whole_points(gap)}
    if len(review.seats) == 2 or gap >= EVEN_LUCK:
        return sentence
    # "The luck was even" need not hold for the rest of the table.
    pair = {"first": view.name(own), "second": view.name(rival), "sentence": sentence}
    return _("%(first)s against %(second)s. %(sentence)s") % pair


Forms = tuple[str, str, str]
"""A sentence as read by the luckier player, by the other, and by anyone else."""


def _luck_only(gap: float) -> Forms:
    if gap < EVEN_LUCK:
        return (_("The luck was even."),) * 3
    return (
        _("You had %(points)s more luck than %(other)s."),
        _("%(luckier)s had %(points)s more luck than you."),
        _("%(luckier)s had %(points)s more luck than %(other)s."),
    )


def _even_play(gap: float) -> Forms:
    if gap < EVEN_LUCK:
        return (_("Nothing in it: the luck was even, and so was the play."),) * 3
    return (
        _("You played as well as %(other)s, and had %(points)s more luck."),
        _("You played as well as %(luckier)s, who had %(points)s more luck."),
        _("%(other)s played as well as %(luckier)s, who had %(points)s more luck."),
    )


def _luckier_played_better(gap: float) -> Forms:
    if gap < EVEN_LUCK:
        theirs = _("The luck was even, and %(luckier)s played better.")
        return _("The luck was even, and you played better."), theirs, theirs
    return (
        _("You played better than %(other)s, and had %(points)s more luck too."),
        _("%(luckier)s played better, and had %(points)s more luck too."),
        _("%(luckier)s played better than %(other)s, and had %(points)s more luck too."),
    )


def _other_played_better(gap: float) -> Forms:
    if gap < EVEN_LUCK:
        theirs = _("The luck was even, and %(other)s played better.")
        return theirs, _("The luck was even, and you played better."), theirs
    return (
        _("%(other)s played better, but you had %(points)s more luck."),
        _("You played better, but %(luckier)s had %(points)s more luck."),
        _("%(other)s played better, but %(luckier)s had %(points)s more luck."),
    )


def _whole_points(points: float) -> str:
    count = round(abs(points))
    if points and not count:
        return _("less than a point")
    return ngettext("%(count)d point", "%(count)d points", count) % {"count": count}
