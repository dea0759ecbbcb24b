"""The chances of everyone in a game."""

from collections.abc import Sequence

from yatzy.game import Game
from yatzy.position import Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.solver.shelf import table_for
from yatzy.winning.advice import Rival, WinAdvice, outlook_for, win_advice
from yatzy.winning.goals import HAIR, goal_against, share_of


def percent(chance: float) -> int:
    """For showing: 0 and 100 only when certain."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def rivals_in(game: Game) -> list[Rival]:
    """Those whom the seat to move must beat."""
    return [_rival(game, seat) for seat in _contenders(game) if seat != game.turn.seat]


def win_advice_in(game: Game) -> WinAdvice:
    """For the seat to move."""
    position = game.position
    if game.turn.seat not in _contenders(game):
        return WinAdvice(0.0, dict.fromkeys([*position.fills(), *reversed(position.keeps())], 0.0))
    return win_advice(position, rivals_in(game), throws=THROWS_PER_TURN + game.mover.saved_throws)


def chances_in(game: Game) -> tuple[float, ...]:
    """By seat, at any point of a game. They add up to 1."""
    seats, mover = _contenders(game), game.turn.seat
    players = [_rival(game, seat) for seat in seats]
    if mover in seats and not game.mover.sheet.is_full:
        chances = _with_the_others(players, seats.index(mover), win_advice_in(game).chance)
    else:
        chances = chances_at(players, sum(seat < mover for seat in seats))
    by_seat = dict(zip(seats, chances, strict=True))
    return tuple(by_seat.get(seat, 0.0) for seat in range(len(game.seats)))


def chances_at(players: Sequence[Rival], mover: int = 0) -> tuple[float, ...]:
    """By player, between turns. The first from `mover` on who has an open box plays next."""
    order = [(mover + later) % len(players) for later in range(len(players))]
    mover = next((at for at in order if not players[at].sheet.is_full), order[0])
    sheet, saved = players[mover]
    rivals = [*players[:mover], *players[mover + 1 :]]
    advice = win_advice(Position(sheet, (), THROWS_PER_TURN + saved), rivals)
    return _with_the_others(players, mover, advice.chance)


def _with_the_others(players: Sequence[Rival], mover: int, chance: float) -> tuple[float, ...]:
    """The others share what the mover leaves, in the proportions of play for the mean."""
    others = [at for at in range(len(players)) if at != mover]
    weights = dict.fromkeys(others, 1.0)
    if len(others) > 1:
        table = table_for(players[mover].sheet.rules)
        outlooks = [outlook_for(table, player) for player in players]
        for at in others:
            goal = goal_against(outlooks[:at] + outlooks[at + 1 :])
            weights[at] = share_of(outlooks[at], goal)
    whole = sum(weights.values()) or 1.0
    chances = [
        chance if at == mover else (1 - chance) * (weights[at] / whole)
        for at in range(len(players))
    ]
    if sum(map(bool, chances)) == 1:
        return tuple(float(bool(chance)) for chance in chances)
    return tuple(min(chance, 1 - HAIR) for chance in chances)


def _contenders(game: Game) -> list[int]:
    """Whoever has forfeited places last, unless everyone has."""
    seats = range(len(game.seats))
    return [seat for seat in seats if not game.seats[seat].forfeit] or list(seats)


def _rival(game: Game, seat: int) -> Rival:
    return Rival(game.seats[seat].sheet, game.seats[seat].saved_throws)
