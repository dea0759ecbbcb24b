"""Figures as they are shown: to one decimal, with a true minus sign."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.wording.names import decimal


def signed(points: float) -> str:
    rounded = round(points, 1)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return f"{sign}{decimal(abs(rounded))}"


def tone(points: float) -> str:
    """A CSS class."""
    rounded = round(points, 1)
    return "is-up" if rounded > 0 else "is-down" if rounded < 0 else ""


def whole_points(points: float) -> str:
    count = round(abs(points))
    if points and not count:
        return _("less than a point")
    return ngettext("%(count)d point", "%(count)d points", count) % {"count": count}
