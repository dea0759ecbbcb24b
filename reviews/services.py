"""Working out a game's review, once."""

import json
import logging
from contextlib import suppress
from typing import NamedTuple, NoReturn

from django.utils.translation import gettext as _

from core import hooks, solving
from core.pending import Work, one_at_a_time
from core.refusals import NotFound
from games.models import Game, Seat, Status
from games.outcomes import End, how_it_ended
from games.records import record_of
from games.services import play
from reviews.analysis import Analysis, SeatFigures, Unsound, analyse, in_child
from reviews.models import ReviewedSeat, StoredReview
from yatzy.errors import YatzyError
from yatzy.review import Review, storing

logger = logging.getLogger(__name__)


class NotSolvedYet(NotFound):
    """The game will have a review once its rules are solved."""

    def __init__(self, game: Game) -> None:
        super().__init__(_("The review is on its way"))
        self.game = game


class Reviewed(NamedTuple):
    review: Review
    perfect_scores: list[int]


def ensure_review(game: Game) -> Reviewed:
    """Works it out and stores it if no task has yet. Raises `NotFound` if the game has none."""
    stored = _ensure_stored(game)
    try:
        return Reviewed(storing.load(stored.facts, record_of(game)), stored.perfect_scores)
    except YatzyError as error:
        _refuse_unsound(game, str(error))


def _ensure_stored(game: Game) -> StoredReview:
    _require_reviewable(game)
    current = StoredReview.objects.filter(game=game, format=storing.FORMAT)
    if stored := current.first():
        return stored
    with one_at_a_time(f"review.{game.id}"):
        if stored := current.first():
            return stored
        analysis = in_child(analyse, json.dumps(record_of(game)), bytes.fromhex(game.secret))
        if isinstance(analysis, Unsound):
            _refuse_unsound(game, analysis.problem)
        return _store(game, analysis)


def _require_reviewable(game: Game) -> None:
    if game.status == Status.ABANDONED:
        if how_it_ended(game) is End.GIVEN_UP:
            raise NotFound(_("This game was given up, so it has no review."))
        raise NotFound(_("This game was not played to the end, so it has no review."))
    if game.status != Status.FINISHED:
        raise NotFound(_("This game is not finished yet. Its review will be here when it is."))
    match solving.outlook(game.rules):
        case solving.Outlook.SOLVABLE:
            raise NotSolvedYet(game)
        case solving.Outlook.TOO_LARGE:
            raise NotFound(
                _("These rules are too large for Hops to work out, so this game has no review.")
            )


def _refuse_unsound(game: Game, problem: str) -> NoReturn:
    logger.warning("Game %s has no review, as its record is unsound: %s", game.id, problem)
    raise NotFound(_("This game’s moves can’t be replayed, so it has no review."))


def _work_out(game_id: str) -> None:
    """A game whose rules are not solved yet is left until somebody opens its review."""
    with suppress(Game.DoesNotExist, NotFound):
        _ensure_stored(Game.objects.get(pk=game_id))


REVIEWING = Work("review", _work_out)


def order_review(game: Game) -> None:
    """Call in the transaction that ends a game."""
    if game.status == Status.FINISHED:
        REVIEWING.order(game.id)


def _store(game: Game, analysis: Analysis) -> StoredReview:
    """Two that race write the same figures in turn. A game deleted meanwhile gets nothing."""
    stored = StoredReview(
        game=game,
        format=storing.FORMAT,
        facts=analysis.facts,
        perfect_scores=analysis.perfect_scores,
    )
    # Around one device the owner holds every seat, but other people made the choices.
    people = [seat for seat in game.seating if not (game.setup.on_one_device or seat.bot)]
    seats = [_reviewed_seat(game, seat, analysis.seats[seat.index]) for seat in people]
    with suppress(Game.DoesNotExist), play.locked(game.id):
        for row in (stored, *seats):
            row.save()
        for follow in hooks.game_reviewed:
            follow(game)
    return stored


def _reviewed_seat(game: Game, seat: Seat, figures: SeatFigures) -> ReviewedSeat:
    """Under house rules or from an opening, only its mistakes are kept, to practise on."""
    is_standard = game.setup.is_standard
    return ReviewedSeat(
        seat=seat,
        finished_at=game.finished_at or game.changed_at,
        hidden_until=game.closes_at or game.changed_at,
        luck=figures.luck if is_standard and not game.setup.has_shared_dice else None,
        accuracy=figures.accuracy if is_standard and not seat.assisted else None,
        habits=figures.habits,
    )
