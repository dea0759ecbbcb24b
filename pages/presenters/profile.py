"""Everything on a profile but its charts, ready for its templates."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import prefetch_related_objects
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.labels import tell_apart
from accounts.models import Player
from charts.axes import plain
from core.faces import NOBODY, Face, bot_face
from core.house_rules import differences, rules_choice
from friends.presenters import name_of
from games.models import Game, Mode, Seat
from houses.selectors import Shelf
from leaderboards import boards, selectors
from leaderboards.achievements import Achievement, achievements_of
from leaderboards.boards import Period
from leaderboards.figures import FEWEST_DICE, Figures, chance_of_as_uneven
from leaderboards.honours import honours_of
from leaderboards.models import Outcome, Result, Standing, Unranked
from leaderboards.rating import PROVISIONAL_MATCHES
from leaderboards.selectors import Career, Record
from pages.presenters import plots
from rulings.selectors import voids_of
from yatzy.house import rules_of
from yatzy.rules import RULES, Rules
from yatzy.setup import PRESETS, Company

NOTHING = "–"
UNEVEN = 0.05
RARE = 0.001
PAGE_SIZE = 10
SHELF_SIZE = 4
_WORTH_A_NOTE = (
    Unranked.GIVEN_UP,
    Unranked.DAY_CLOSED,
    Unranked.UNFINISHED,
    Unranked.NOT_STANDARD,
    Unranked.ASSISTED,
    Unranked.STAND_IN,
)


class Tile(NamedTuple):
    label: str
    figure: str
    note: str = ""


class SheetLine(NamedTuple):
    rules: Rules
    title: str
    choice: str
    """What the filter calls these rules."""
    differences: list[str]
    games: str
    best: str
    mean: str
    median: str
    all_time: Standing | None


def tabs_of(query: QueryDict) -> dict[str, Any]:
    """An address that names rules, as the end of a game does, opens on their scores."""
    tabs = {
        # Translators: four tabs share a phone's width.
        "games": pgettext("tab", "Games"),
        "scores": pgettext("tab", "Scores"),
        "insights": pgettext("tab", "Insights"),
        "awards": pgettext("tab", "Awards"),
    }
    usual = "scores" if query.get("rules") and "page" not in query else "games"
    return {"tabs": tabs, "tab": query["tab"] if query.get("tab") in tabs else usual}


def statistics_of(career: Career, chosen: Rules | None, shelf: Shelf) -> dict[str, Any]:
    """`chosen` are the rules that the career is filtered to, if it is."""
    all_time = {key: boards.score_board(key, Period.ALL_TIME) for key in RULES}
    rows = selectors.rows_of(career.player, [*all_time.values(), *boards.RATING_BOARDS])
    places = {} if career.variant else {key: rows.get(board) for key, board in all_time.items()}
    lines = {
        key: _sheet_line(career, chosen or rules, shelf, places.get(key))
        for key, rules in RULES.items()
        if key in career.by_sheet and career.by_sheet[key].scores
    }
    # Scores on different sheets don't compare, so the charts show one.
    charted = max(lines, key=lambda key: career.by_sheet[key].scores.total(), default=None)
    achievements = achievements_of(_lifetime_by_sheet(career)) + honours_of(career.player)
    earned = [achievement for achievement in achievements if achievement.is_earned]
    rating = rows.get(boards.RATINGS) or rows.get(boards.PROVISIONAL_RATINGS)
    return {
        "has_games": bool(career.total.counts["games"]),
        "is_one_device": career.mode == Mode.LOCAL,
        "headline_tiles": _headline_tiles(career.total),
        "further_tiles": _further_tiles(career.total),
        "sheet_lines": list(lines.values()),
        "house_lines": [] if chosen else list(_house_lines(career, shelf)),
        "charted": lines[charted] if charted else None,
        "score_charts": plots.score_charts(career, lines[charted].rules) if charted else None,
        "fairness": fairness_of(career.total.faces),
        "dice_chart": plots.faces_chart(career.total.faces),
        "head_to_head": _head_to_head(career),
        "achievements": [(each, _progress_toward(each)) for each in achievements],
        "earned": len(earned),
        "on_the_shelf": earned[::-1][:SHELF_SIZE],
        "rating": rating,
        "is_provisional": boards.PROVISIONAL_RATINGS in rows,
        "provisional_matches": PROVISIONAL_MATCHES,
        "rating_chart": plots.rating_chart(career.player) if rating else "",
    }


def _progress_toward(achievement: Achievement) -> str:
    if achievement.is_earned:
        return _("Earned")
    if achievement.goal == 1:
        return _("Not yet")
    return _("%(count)s of %(goal)s") % {"count": achievement.progress, "goal": achievement.goal}


def _headline_tiles(total: Figures) -> list[Tile]:
    counts = total.counts
    contested = _("of %(count)s") % {"count": plain(counts["contests"])}
    return [
        Tile(_("Games"), plain(counts["games"])),
        Tile(_("Wins"), plain(counts["wins"]), contested if counts["contests"] else ""),
        Tile(_("Yatzys"), plain(counts["yatzys"])),
    ]


def _further_tiles(total: Figures) -> list[Tile]:
    counts = total.counts
    rate = counts["sheets"] and plots.percentage(round(100 * counts["bonuses"] / counts["sheets"]))
    return [
        Tile(_("Bonus rate"), rate or NOTHING),
        Tile(pgettext("number of games", "Given up"), plain(counts["given_up"])),
    ]


def _house_lines(career: Career, shelf: Shelf) -> Iterator[SheetLine]:
    for rules in career.house_rules():
        own = career.under(rules, career.mode)
        if own.total.scores:
            yield _sheet_line(own, rules, shelf, None)


def _sheet_line(career: Career, rules: Rules, shelf: Shelf, all_time: Standing | None) -> SheetLine:
    figures = career.by_sheet[rules.key]
    values = (figures.scores.total(), career.best(rules.key), figures.mean, figures.median)
    games, best, mean, median = (NOTHING if value is None else plain(value) for value in values)
    named = shelf.title(rules), rules_choice(rules), differences(rules)
    return SheetLine(rules, *named, games, best, mean, median, all_time)


def _lifetime_by_sheet(career: Career) -> dict[str, Figures]:
    sheets: dict[str, Figures] = defaultdict(Figures)
    for (rules_key, _mode), figures in career.tallies_of("").items():
        sheets[rules_key].add(figures)
    return sheets


@dataclass(frozen=True, slots=True)
class Opponent:
    name: str
    record: Record
    face: Face
    url: str = ""


def _head_to_head(career: Career) -> list[Opponent]:
    bots = [
        Opponent(str(level.label), record, bot_face("Hops"))
        for level, record in career.against_bots().items()
    ]
    people = [_opponent(opponent, record) for opponent, record in career.against_people()]
    names = tell_apart([row.name for row in people])
    return bots + [replace(row, name=name) for row, name in zip(people, names, strict=True)]


def _opponent(opponent: Player | None, record: Record) -> Opponent:
    if opponent is None:
        return Opponent(
            _("A former player") if sum(record) == 1 else _("Former players"), record, NOBODY
        )
    url = reverse("profile", args=[opponent.name]) if opponent.user_id else ""
    return Opponent(name_of(opponent), record, opponent.face, url)


class Fairness(NamedTuple):
    headline: str
    explanation: str
    mood: str
    """Hops's face."""


def fairness_of(faces: Counter[int]) -> Fairness:
    if faces.total() < FEWEST_DICE:
        wait = _("It takes %(count)d dice to tell. Dailies don’t count, as their dice are shared.")
        return Fairness(_("Too early to say."), wait % {"count": FEWEST_DICE}, "thinking")
    chance = chance_of_as_uneven(faces)
    if chance >= UNEVEN:
        usual = _("Fair dice are at least this uneven for about %(count)d players in 100.")
        return Fairness(_("They look fair."), usual % {"count": round(100 * chance)}, "pleased")
    if chance >= RARE:
        odd = _("Fair dice do this to about 1 player in %(count)d. It tends to even out.")
        headline = _("A little uneven, as happens.")
        return Fairness(headline, odd % {"count": round(1 / chance)}, "thinking")
    rare = _(
        "Fair dice do this to fewer than 1 player in %(count)d. Open a game and choose Check the "
        "dice to work out every throw from its secret."
    )
    return Fairness(_("Unusually uneven."), rare % {"count": round(1 / RARE)}, "sorry")


@dataclass(frozen=True, slots=True)
class PlayedGame:
    result: Result
    title: str
    sheet: str
    note: str
    outcome: str
    is_won: bool
    total: str
    is_void: bool


@dataclass(frozen=True, slots=True)
class History:
    page: Page[Result]
    games: list[PlayedGame]


def history_page(career: Career, number: str | None, shelf: Shelf, *, is_own: bool) -> History:
    """A number that is none, or past the end, gives the nearest page."""
    page = Paginator(career.history(), PAGE_SIZE).get_page(number)
    game_ids = [result.game_id for result in page]
    games = {game_id: Game(pk=game_id) for game_id in game_ids}
    prefetch_related_objects(list(games.values()), "seats")
    voids, played = voids_of(game_ids), []
    for result in page:
        void = voids.get(result.game_id)
        note = result.get_unranked_display() if result.unranked in _WORTH_A_NOTE else ""
        if result.house and result.unranked == Unranked.NOT_STANDARD:
            note = ""
        if result.mode == Mode.EVENT and result.unranked == Unranked.DAY_CLOSED:
            note = _("The round closed first")
        if void:
            note = _("Voided") + (f": {void.reason}" if is_own and void.reason else "")
        game = PlayedGame(
            result=result,
            title=_title(result, games[result.game_id].seating),
            sheet=shelf.title(rules_of(result.rules_key, result.house or "")),
            note=note,
            outcome="" if void else result.get_outcome_display(),
            is_won=result.outcome == Outcome.WON,
            total="–" if result.total is None else str(result.total),
            is_void=void is not None,
        )
        played.append(game)
    return History(page, played)


def _title(result: Result, seats: list[Seat]) -> str:
    if PRESETS[result.mode].company is Company.ONE_DEVICE:
        return ", ".join(seat.display_name for seat in seats)
    others = [_name(seat) for seat in seats if seat.player_id != result.player_id]
    if not others:
        return result.get_mode_display()
    return _("Against %(names)s") % {"names": ", ".join(others)}


def _name(seat: Seat) -> str:
    return f"{seat.name} ({seat.get_bot_display()})" if seat.bot else seat.display_name
