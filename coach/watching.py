"""What a table adds for those who watch it. No move renders their view, so none waits for this."""

from accounts.labels import labels_for
from coach.win_bar import win_bar
from games.models import Game, Status
from games.presenters.table import Addition
from yatzy.winning import Rival


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if seats or game.status != Status.PLAYING or game.seat_count == 1:
        return None
    contenders = {
        index: Rival(seat.sheet, seat.saved_throws)
        for index, seat in enumerate(game.state.seats)
        if not seat.forfeit
    }
    return Addition(meter=win_bar(labels_for(game.seat_names), contenders, game.state.turn.seat))
