"""Records of games that were never stored."""

from yatzy import bots
from yatzy.dice import commitment, dice_from
from yatzy.game import ForfeitReason, Game
from yatzy.moves import ExtraRoll, Forfeit, Reclaim, Roll, TakeBack, Timeout, move_for, play
from yatzy.position import Keep
from yatzy.record import write_entry, write_setup


def record_by(choose_move, rules, secret, seats=1, salt="", source=None):
    """Plays `choose_move(game)` to the end. With dice from `source` the record shows no secret."""
    game, moves = Game.new(rules, [False] * seats), []
    while not game.is_over:
        move = choose_move(game)
        if isinstance(move, Roll):
            move = Roll(move.seat, move.keep, salt)
        before, game = game, play(game, move, source or dice_from(secret))
        moves.append(write_entry(before, move, game))
    return write_setup(game.setup, seats) | {
        "seats": [{"salt": salt, "total": seat.sheet.total} for seat in game.seats],
        "moves": moves,
        "commitment": commitment(secret),
        "secret": None if source else secret.hex(),
    }


def bot(*levels):
    return lambda game: move_for(game, bots.choose(levels[game.turn.seat], game.position))


def anything_goes(random):
    """Any legal move of any kind. Seat 0 never forfeits, so the game is finished."""

    def choose_move(game):
        turn, position = game.turn, game.position
        rare = []
        if game.last_score:
            rare.append(TakeBack(game.last_score.turn.seat))
        if not turn.rolls_left and not turn.extra_roll:
            rare.append(ExtraRoll(turn.seat))
        if not game.bot_to_move and random.random() < 0.2:
            rare.append(Timeout(turn.seat))
        if turn.seat and random.random() < 0.2:
            lose = Forfeit(turn.seat, ForfeitReason.TIMED_OUT)
            rare.append(Reclaim(turn.seat) if game.mover.forfeit else lose)
        if rare and random.random() < 0.3:
            return random.choice(rare)
        kinds = [choices for choices in (position.keeps(), position.fills()) if choices]
        choice = random.choice(random.choice(kinds)) if position.dice else Keep(())
        return move_for(game, choice)

    return choose_move


def often_alike(random):
    """Loaded dice, which bring jokers."""

    def source(throw, count):
        if random.random() < 0.4:
            return (random.randint(1, 6),) * count
        return tuple(random.randint(1, 6) for _ in range(count))

    return source
