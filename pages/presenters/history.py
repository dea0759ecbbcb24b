"""The list of a player's games."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from games.models import Game, Mode, Seat
from leaderboards.models import Result, Unranked
from leaderboards.selectors import Career
from rulings.selectors import voids_of
from yatzy.rules import RULES

PAGE_SIZE = 10
_WORTH_A_NOTE = (
    Unranked.GIVEN_UP,
    Unranked.DAY_CLOSED,
    Unranked.UNFINISHED,
    Unranked.ASSISTED,
    Unranked.STAND_IN,
)


@dataclass(frozen=True, slots=True)
class PlayedGame:
    result: Result
    title: str
    sheet: str
    note: str
    void_reason: str


@dataclass(frozen=True, slots=True)
class History:
    page: Page[Result]
    entries: list[PlayedGame]


def history_page(career: Career, number: str | None) -> History:
    """A number that is none, or past the end, gives the nearest page."""
    page = Paginator(career.history(), PAGE_SIZE).get_page(number)
    game_ids = [result.game_id for result in page]
    games = {game_id: Game(pk=game_id) for game_id in game_ids}
    prefetch_related_objects(list(games.values()), "seats")
    reasons = {game_id: void.reason for game_id, void in voids_of(game_ids).items()}
    entries = [
        PlayedGame(
            result=result,
            title=_title(result, games[result.game_id].seating),
            sheet=_(RULES[result.rules_key].name),
            note=_("Voided") if result.game_id in reasons else _note(result),
            void_reason=reasons.get(result.game_id, ""),
        )
        for result in page
    ]
    return History(page, entries)


def _note(result: Result) -> str:
    return result.get_unranked_display() if result.unranked in _WORTH_A_NOTE else ""


def _title(result: Result, seats: list[Seat]) -> str:
    if result.mode == Mode.LOCAL:
        return ", ".join(seat.display_name for seat in seats)
    others = [_name(seat) for seat in seats if seat.player_id != result.player_id]
    if not others:
        return result.get_mode_display()
    return _("Against %(names)s") % {"names": ", ".join(others)}


def _name(seat: Seat) -> str:
    return f"{seat.name} ({seat.get_bot_display()})" if seat.bot else seat.display_name
