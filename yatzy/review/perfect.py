"""What perfect play makes of one seat's dice."""

from collections.abc import Iterable

from yatzy.boxes import Dice
from yatzy.dice import Throw, dice_from
from yatzy.game import Game
from yatzy.moves import move_for, play
from yatzy.position import Keep
from yatzy.rules import Rules
from yatzy.setup import Setup
from yatzy.solver.advice import Adviser
from yatzy.solver.shelf import table_for


def perfect_score(
    rules: Rules,
    secret: bytes,
    salt: str = "",
    seat: int = 0,
    opening: Iterable[tuple[str, int]] = (),
) -> int:
    """The total of Hard Hops in that seat. He can't see ahead, so a lucky player may beat it."""
    source = dice_from(secret)

    def dice_of_seat(throw: Throw, count: int) -> Dice:
        return source(throw._replace(salt=salt, seat=seat), count)

    game = Game.start(Setup(rules, tuple(opening)), [True])
    adviser = Adviser(table_for(rules))
    while not game.is_over:
        choice = adviser.best(game.position) if game.turn.dice else Keep(())
        game = play(game, move_for(game, choice), dice_of_seat)
    return game.seats[0].sheet.total
