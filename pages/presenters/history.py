"""The list of a player's games."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from games.models import Game, Seat
from leaderboards.models import Outcome, Result, Unranked
from leaderboards.selectors import Career
from rulings.selectors import voids_of
from yatzy.rules import RULES
from yatzy.setup import PRESETS, Company

PAGE_SIZE = 10
_WORTH_A_NOTE = (
    Unranked.GIVEN_UP,
    Unranked.DAY_CLOSED,
    Unranked.UNFINISHED,
    Unranked.NOT_STANDARD,
    Unranked.ASSISTED,
    Unranked.STAND_IN,
)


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


def history_page(career: Career, number: str | None, *, is_own: bool) -> History:
    """A number that is none, or past the end, gives the nearest page."""
    page = Paginator(career.history(), PAGE_SIZE).get_page(number)
    game_ids = [result.game_id for result in page]
    games = {game_id: Game(pk=game_id) for game_id in game_ids}
    prefetch_related_objects(list(games.values()), "seats")
    voids, played = voids_of(game_ids), []
    for result in page:
        void = voids.get(result.game_id)
        note = result.get_unranked_display() if result.unranked in _WORTH_A_NOTE else ""
        if void:
            note = _("Voided") + (f": {void.reason}" if is_own else "")
        game = PlayedGame(
            result=result,
            title=_title(result, games[result.game_id].seating),
            sheet=_(RULES[result.rules_key].name),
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
