"""A profile's charts."""

from collections import Counter
from statistics import fmean

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import Player
from charts import Bar, Line, Point, bar_chart, histogram, line_chart
from charts.axes import plain
from core.sheets import box_name
from leaderboards.figures import FEWEST_DICE, Figures, perfect_box_means
from leaderboards.selectors import Career, latest_matches
from yatzy.boxes import FACES
from yatzy.rules import Rules

MOST_POINTS = 100
MOVING_WINDOW = 10
FEWEST_FOR_A_TREND = 3
FEWEST_FOR_A_SPREAD = 10


def percentage(value: float) -> str:
    return _("%(number)s%%") % {"number": plain(value)}


def score_charts(career: Career, rules: Rules) -> dict[str, SafeString]:
    """Only those that have enough games to show something."""
    figures = career.by_sheet[rules.key]
    played = figures.scores.total()
    if played < FEWEST_FOR_A_TREND:
        return {}
    charts = {"over_time": _over_time(career, rules, played), "boxes": _box_means(figures, rules)}
    if played >= FEWEST_FOR_A_SPREAD:
        charts["distribution"] = _distribution(figures)
    return charts


def faces_chart(faces: Counter[int]) -> SafeString:
    thrown = faces.total()
    if thrown < FEWEST_DICE:
        return SafeString()
    bars = [Bar(str(face), 100 * faces[face] / thrown, 100 / len(FACES)) for face in FACES]
    return bar_chart(
        key="faces",
        title=_("Faces thrown"),
        description=_("Dice thrown: %(count)s. A kept die counts once.") % {"count": plain(thrown)},
        bars=bars,
        # Translators: the number that a die shows.
        label_title=_("Face"),
        value_title=_("Share thrown"),
        comparison_title=_("Expected share"),
        value_label=percentage,
    )


def rating_chart(player: Player) -> SafeString:
    matches = list(latest_matches(player.pk)[:MOST_POINTS])[::-1]
    if len(matches) < FEWEST_FOR_A_TREND:
        return SafeString()
    start = [Point(seat.matches - 1, round(seat.mu_before)) for seat in matches[:1]]
    points = [*start, *(Point(seat.matches, round(seat.mu)) for seat in matches)]
    return line_chart(
        key="rating-history",
        title=_("Rating history"),
        description=_("After each of the latest rated matches, on any sheet."),
        lines=[Line(_("Rating"), points)],
        x_title=_("Match"),
        y_label=lambda rating: str(round(rating)),
    )


def _over_time(career: Career, rules: Rules, played: int) -> SafeString:
    # The games just before the first point are read too, for its mean.
    scores = career.latest_scores(rules.key, MOST_POINTS + MOVING_WINDOW - 1)
    # Around one device a game has several sheets, of which the winner's is drawn.
    first = max(0, min(played, career.by_sheet[rules.key].counts["games"]) - len(scores)) + 1
    means = [fmean(scores[max(0, end - MOVING_WINDOW) : end]) for end in range(1, len(scores) + 1)]

    def points(values: list[int] | list[float]) -> list[Point]:
        return [Point(number, value) for number, value in enumerate(values, first)][-MOST_POINTS:]

    lines = [
        Line(_("Score"), points(scores), joined=False),
        Line(_("Mean of the last %(count)d") % {"count": MOVING_WINDOW}, points(means)),
    ]
    return line_chart(
        key="scores-over-time",
        title=_("Scores over time"),
        description=_("The latest finished games, oldest first."),
        lines=lines,
        x_title=_("Game"),
    )


def _distribution(figures: Figures) -> SafeString:
    return histogram(
        key="distribution",
        title=_("How the scores fall"),
        description=_("Every finished game, by its score."),
        counts=figures.scores,
        label_title=_("Score"),
        value_title=_("Games"),
    )


def _box_means(figures: Figures, rules: Rules) -> SafeString:
    sheets, perfect = figures.counts["sheets"], perfect_box_means(rules)
    if not sheets:
        return SafeString()
    bars = [
        Bar(box_name(box), figures.boxes[box.key] / sheets, perfect.get(box.key))
        for box in rules.boxes
    ]
    return bar_chart(
        key="box-means",
        title=_("Box by box"),
        description=_("The mean points in each box, zeros included."),
        bars=bars,
        label_title=_("Box"),
        value_title=_("Mean"),
        comparison_title=_("Perfect play") if perfect else "",
        horizontal=True,
    )
