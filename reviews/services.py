"""Working out a game's review, once."""

import logging
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.pending import Work
from core.refusals import NotFound
from games.models import Game, Seat, Status
from games.outcomes import End, how_it_ended
from games.records import record_of
from games.services import play
from reviews.models import ReviewedSeat, StoredReview
from yatzy.errors import YatzyError
from yatzy.review import Review, SeatReview, perfect_score, review_of, storing
from yatzy.solver import has_table

logger = logging.getLogger(__name__)


class Reviewed(NamedTuple):
    review: Review
    perfect_scores: list[int]


def ensure_review(game: Game) -> Reviewed:
    """Works it out and stores it if no task has yet. Raises `NotFound` if the game has none."""
    if game.status == Status.ABANDONED:
        if how_it_ended(game) is End.GIVEN_UP:
            raise NotFound(_("This game was given up, so it has no review."))
        raise NotFound(_("This game was not played to the end, so it has no review."))
    if game.status != Status.FINISHED:
        raise NotFound(_("This game is not finished yet. Its review will be here when it is."))
    if not has_table(game.rules):
        raise NotFound(
            _("Hops hasn’t worked out perfect play for these rules, so this game has no review.")
        )
    record = record_of(game)
    stored = StoredReview.objects.filter(game=game, format=storing.FORMAT).first()
    try:
        if stored:
            return Reviewed(storing.load(stored.facts, record), stored.perfect_scores)
        review = review_of(record)
    except YatzyError as error:
        logger.warning("Game %s has no review, as its record is unsound: %s", game.id, error)
        raise NotFound(_("This game’s moves can’t be replayed, so it has no review.")) from error
    perfect_scores = _perfect_scores(game)
    _store(game, review, perfect_scores)
    return Reviewed(review, perfect_scores)


def _work_out(game_id: str) -> None:
    with suppress(Game.DoesNotExist, NotFound):
        ensure_review(Game.objects.get(pk=game_id))


REVIEWING = Work("review", _work_out)


def order_review(game: Game) -> None:
    """Call in the transaction that ends a game."""
    if game.status == Status.FINISHED:
        REVIEWING.order(game.id)


def _perfect_scores(game: Game) -> list[int]:
    """They give no die away, so they may be shown while the secret is still sealed."""
    secret = bytes.fromhex(game.secret)
    return [
        perfect_score(game.rules, secret, seat.salt or "", index, game.setup.opening)
        for index, seat in enumerate(game.state.seats)
    ]


def _store(game: Game, review: Review, perfect_scores: list[int]) -> None:
    """Two that race write the same figures in turn. A game deleted meanwhile gets nothing."""
    stored = StoredReview(
        game=game, format=storing.FORMAT, facts=storing.dump(review), perfect_scores=perfect_scores
    )
    # Around one device the owner holds every seat, but other people made the choices.
    is_for_profiles = game.setup.is_standard and not game.setup.on_one_device
    people = [seat for seat in game.seating if is_for_profiles and not seat.bot]
    seats = [_reviewed_seat(game, seat, review.seats[seat.index]) for seat in people]
    with suppress(Game.DoesNotExist), play.locked(game.id):
        for row in (stored, *seats):
            row.save()


def _reviewed_seat(game: Game, seat: Seat, review: SeatReview) -> ReviewedSeat:
    habits = defaultdict(list)
    for mistake in review.mistakes:
        if not mistake.event.verdict.gamble:
            habits[mistake.habit].append([mistake.number, round(mistake.loss, 2)])
    return ReviewedSeat(
        seat=seat,
        finished_at=game.finished_at or game.changed_at,
        hidden_until=game.closes_at or game.changed_at,
        luck=None if game.setup.has_shared_dice else review.luck,
        accuracy=review.accuracy if review.is_mostly_own and not seat.assisted else None,
        habits=habits,
    )
