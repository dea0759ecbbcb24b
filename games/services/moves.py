"""The one function that applies a move: a person's, a bot's or the clock's."""

from games import models
from games.models import Game, Status
from games.refusals import NotAllowed, Refusal, in_words
from games.services import arrivals, changes, schedule
from yatzy.dice import dice_from
from yatzy.errors import IllegalMove, NotYourTurn
from yatzy.moves import Move, play
from yatzy.record import write_entry


def apply_move(game: Game, move: Move) -> None:
    """`game` must be locked, and in play."""
    before = game.state
    try:
        after = play(before, move, dice_from(bytes.fromhex(game.secret)))
    except NotYourTurn as error:
        raise NotAllowed(in_words(error)) from error
    except IllegalMove as error:
        raise Refusal(in_words(error)) from error

    game.state = after
    game.last_entry = write_entry(before, move, after)
    models.Move.objects.create(game=game, number=game.version + 1, entry=game.last_entry)
    if after.is_over:
        changes.end(game, Status.FINISHED if after.is_finished else Status.ABANDONED)
    else:
        arrivals.note_move(game, move)
        schedule.set_due_time(game, after=move)
        changes.save_change(game)
