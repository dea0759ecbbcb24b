"""Everything on a profile above the history, ready for its templates."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from charts.axes import plain
from games.models import Mode
from leaderboards import boards, selectors
from leaderboards.achievements import achievements_of
from leaderboards.boards import Period
from leaderboards.figures import Figures
from leaderboards.rating import PROVISIONAL_MATCHES
from leaderboards.selectors import Career
from pages.profile import plots
from pages.profile.dice import verdict_on
from pages.profile.head_to_head import head_to_head
from yatzy.rules import RULES, Rules

NOTHING = "–"


class Tile(NamedTuple):
    label: str
    value: str
    note: str = ""


class SheetLine(NamedTuple):
    rules: Rules
    games: str
    best: str
    mean: str
    median: str
    all_time: selectors.BoardRow | None


def statistics_of(career: Career) -> dict[str, Any]:
    all_time = {key: boards.score_board(key, Period.ALL_TIME) for key in RULES}
    rows = selectors.rows_of(career.player, [*all_time.values(), *boards.RATING_BOARDS])
    lines = {
        key: _sheet_line(career, rules, rows.get(all_time[key]))
        for key, rules in RULES.items()
        if key in career.by_sheet and career.by_sheet[key].scores
    }
    # Scores on different sheets don't compare, so the charts show one.
    charted = max(lines, key=lambda key: career.by_sheet[key].scores.total(), default=None)
    achievements = achievements_of(_lifetime_by_sheet(career))
    rating = rows.get(boards.RATINGS) or rows.get(boards.PROVISIONAL_RATINGS)
    return {
        "has_games": bool(career.total.counts["games"]),
        "is_one_device": career.mode == Mode.LOCAL,
        "tiles": _tiles(career.total),
        "sheet_lines": list(lines.values()),
        "charted": lines[charted] if charted else None,
        "score_charts": plots.score_charts(career, RULES[charted]) if charted else None,
        "dice_verdict": verdict_on(career.total.faces),
        "dice_chart": plots.faces_chart(career.total.faces),
        "head_to_head": head_to_head(career),
        "achievements": achievements,
        "earned": sum(achievement.is_earned for achievement in achievements),
        "rating": rating,
        "is_provisional": boards.PROVISIONAL_RATINGS in rows,
        "provisional_matches": PROVISIONAL_MATCHES,
        "rating_chart": plots.rating_chart(career.player) if rating else "",
    }


def _tiles(total: Figures) -> list[Tile]:
    counts = total.counts
    contested = _("of %(count)s") % {"count": plain(counts["contests"])}
    rate = counts["sheets"] and plots.percentage(round(100 * counts["bonuses"] / counts["sheets"]))
    return [
        Tile(_("Games"), plain(counts["games"])),
        Tile(_("Wins"), plain(counts["wins"]), contested if counts["contests"] else ""),
        Tile(pgettext("number of games", "Given up"), plain(counts["given_up"])),
        Tile(_("Bonus rate"), rate or NOTHING),
        Tile(_("Yatzys"), plain(counts["yatzys"])),
    ]


def _sheet_line(career: Career, rules: Rules, all_time: selectors.BoardRow | None) -> SheetLine:
    figures = career.by_sheet[rules.key]
    values = (figures.scores.total(), career.best(rules.key), figures.mean, figures.median)
    games, best, mean, median = (NOTHING if value is None else plain(value) for value in values)
    return SheetLine(rules, games, best, mean, median, all_time)


def _lifetime_by_sheet(career: Career) -> dict[str, Figures]:
    sheets: dict[str, Figures] = defaultdict(Figures)
    for (rules_key, _mode), figures in career.tallies.items():
        sheets[rules_key].add(figures)
    return sheets
