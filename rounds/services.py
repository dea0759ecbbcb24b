"""An attempt from its start to its end, and what the solver and staff say of it afterwards."""

from contextlib import suppress
from datetime import date, datetime
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import locked_player
from core import pending, solving
from core.refusals import NotFound, Refusal, Stale
from games.models import Game, Round, Status
from games.services import creation, play
from reviews.analysis import in_child
from reviews.models import ReviewedSeat
from reviews.services import NotSolvedYet, ensure_review
from rounds import peeking
from rounds.models import Attempt, PlaysAs
from rulings import services as rulings
from rulings.models import Kind, Ruling
from yatzy.review import perfect_score
from yatzy.setup import Setup
from yatzy.solver import has_table

_ASSESSED = ["turn_losses", "accuracy", "poor_turns", "paid_off_turns", "windfall", "is_flagged"]


@transaction.atomic
def start_attempt(*, round: Round, player: Player, mode: str) -> Game | None:
    """The game of the player's one attempt, finished or not. None if it is too late for one."""
    # Locked and read again: the player may be signing up, and the round's setup may be changing.
    player, round = require_player(player), _locked_round(round)
    if attempt := round.attempts.own().filter(player=player).first():
        return attempt.game
    if round.is_closed:
        return None
    game = _create_game(round, player, mode, round.setup)
    plays_as = PlaysAs.RANKED if player.user_id else PlaysAs.GUEST
    round.attempts.create(player=player, game=game, game_key=game.id, plays_as=plays_as)
    return game


@transaction.atomic
def start_after_close(*, round: Round, player: Player, mode: str, setup: Setup) -> Game:
    """A game on a closed round's dice, which is no attempt. One under way is taken up again."""
    if not round.is_closed:
        raise ValueError("A game on an open round's dice would show them.")
    player = require_player(player)
    under_way = round.games.filter(seats__player=player, seats__is_open=True, attempt=None)
    return under_way.first() or _create_game(round, player, mode, setup)


@transaction.atomic
def change_setup(round: Round, setup: Setup) -> bool:
    """False once someone has begun, as everyone must play the same game."""
    if _locked_round(round).attempts.exists():
        return False
    round.setup = setup
    round.save(update_fields=["setup"])
    return True


@transaction.atomic
def move_close(round: Round, closes_at: datetime) -> bool:
    """False once it has closed, as its dice may have been seen."""
    if _locked_round(round).is_closed:
        return False
    round.closes_at = closes_at
    round.save(update_fields=["closes_at"])
    ReviewedSeat.objects.filter(seat__game__round=round).update(hidden_until=closes_at)
    return True


def _locked_round(round: Round) -> Round:
    return Round.objects.select_for_update(no_key=True).get(pk=round.pk)


def require_player(player: Player) -> Player:
    """Locked, and as the row is now."""
    locked = locked_player(player)
    if locked is None:
        raise Refusal(_("You signed in or out a moment ago. Please try again."))
    return locked


def _create_game(round: Round, player: Player, mode: str, setup: Setup) -> Game:
    seats = [creation.person(player)]
    return creation.create_game(rules=setup.rules, setup=setup, mode=mode, seats=seats, round=round)


def note_ending(game: Game) -> None:
    if game.closes_at is None or game.finished_at is None:
        return
    total = game.seating[0].total if game.status == Status.FINISHED else None
    # The close holds from its own moment, however much later a task got round to it.
    ended_at = min(game.finished_at, game.closes_at)
    under_way = Attempt.objects.filter(game=game, ended_at=None)
    if under_way.update(ended_at=ended_at, total=total) and total is not None:
        ASSESSING.order(game.id)


def end_overdue_attempts() -> None:
    """Those whose round has closed on them. Any number of callers may do so at once."""
    overdue = Attempt.objects.filter(ended_at=None, round__closes_at__lte=timezone.now())
    for game_id in list(overdue.filter(game__isnull=False).values_list("game", flat=True)):
        abandon(game_id)


def abandon(game_id: str) -> None:
    with suppress(Game.DoesNotExist), play.locked(game_id) as game:
        if not game.is_over:
            play.end(game, Status.ABANDONED)


def assess(attempt: Attempt) -> None:
    """Stores what each turn of a finished attempt gave away, and the flag, unless that is done."""
    if not attempt.is_finished or attempt.turn_losses is not None or attempt.game is None:
        return
    with pending.one_at_a_time(f"assess.{attempt.game_key}"), suppress(Attempt.DoesNotExist):
        attempt.refresh_from_db(fields=_ASSESSED)
        if attempt.turn_losses is None:
            _store_assessment(attempt, attempt.game)


def _store_assessment(attempt: Attempt, game: Game) -> None:
    try:
        seat = ensure_review(game).review.seats[0]
        turns, attempt.accuracy = seat.turns, seat.accuracy
    except NotSolvedYet:
        solving.want(game.rules)
        return
    except NotFound:  # A damaged record, or rules that are too large. The score still stands.
        turns = ()
    evidence = in_child(peeking.evidence_in, turns, bytes.fromhex(game.secret))
    attempt.turn_losses = [round(turn.lost, 2) for turn in turns]
    attempt.poor_turns, attempt.paid_off_turns = evidence.poor_turns, evidence.paid_off_turns
    attempt.windfall, attempt.is_flagged = evidence.windfall, evidence.is_suspicious
    attempt.save(update_fields=_ASSESSED)


def work_out_figures(round: Round, attempt: Attempt | None) -> None:
    """The attempt's assessment and perfect play's score. A task does it, or a page that is first.

    The score waits for a result or the close, after either of which the setup can't change.
    """
    if attempt:
        assess(attempt)
    is_due = round.is_closed or (attempt and attempt.is_finished)
    if is_due and round.perfect_total is None and has_table(round.setup.rules):
        _ensure_perfect_total(round)


def _ensure_perfect_total(round: Round) -> None:
    with pending.one_at_a_time(f"perfect.{round.pk}"):
        round.refresh_from_db(fields=["perfect_total"])
        if round.perfect_total is None:
            score = partial(perfect_score, opening=round.setup.opening)
            round.perfect_total = in_child(score, round.setup.rules, bytes.fromhex(round.secret))
            round.save(update_fields=["perfect_total"])


def _work_out_figures_of(game_id: str) -> None:
    if attempt := Attempt.objects.filter(game=game_id).first():
        work_out_figures(attempt.round, attempt)


ASSESSING = pending.Work("assess", _work_out_figures_of)


def order_missing_assessments(rounds: QuerySet[Round]) -> None:
    """For attempts that were finished before their rules were solved."""
    unassessed = Attempt.objects.finished().filter(round__in=rounds, turn_losses__isnull=True)
    unordered = unassessed.exclude(game=None).exclude(game__in=ASSESSING.waiting())
    for attempt in list(unordered.select_related("round")):
        if solving.want(attempt.round.setup.rules) is not solving.Outlook.SOLVABLE:
            with transaction.atomic():
                ASSESSING.order(attempt.game_key)


def void(attempt: Attempt, *, mode: str, played_on: date, reason: str, by: str) -> Ruling:
    """Its game may be under way or gone, so the caller says what the ruling is to be listed as."""
    names, game_key = str(attempt.player or ""), attempt.game_key
    ruling = Ruling(kind=Kind.VOID, game_key=game_key, names=names, mode=mode, played_on=played_on)
    rulings.impose(ruling, reason=reason, by=by)
    return ruling


def restore(attempt: Attempt, *, reason: str, by: str) -> None:
    if attempt.void is None:
        raise Stale(_("That attempt is not voided, so nothing was changed."))
    rulings.lift(attempt.void, reason=reason, by=by)
