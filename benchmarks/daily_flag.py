"""How often the Daily's flag is raised for honest bots, and for bots that know the dice.

python -m benchmarks.daily_flag [--games N] [--peeking-games N] [--seed N] [SHEET_OR_SPRINT ...]
"""

import argparse
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from daily.ideas import IDEAS, Idea
from rounds import peeking
from yatzy import bots
from yatzy.boxes import Dice
from yatzy.dice import DiceSource, Throw, dice_from
from yatzy.game import Game
from yatzy.moves import move_for, play
from yatzy.position import Choice, Position
from yatzy.record import NEWEST_FORMAT, write_entry
from yatzy.review import review_of
from yatzy.rules import RULES, THROWS_PER_TURN, Rules
from yatzy.setup import Setup
from yatzy.sheet import Sheet
from yatzy.simulation import seeded_secrets
from yatzy.solver import expected_total

Strategy = Callable[[Game, DiceSource], Choice]
THROWS_SEEN_AHEAD = 2
PLAYED: dict[str, Rules | Idea] = {
    **RULES,
    **{key: idea for key, idea in IDEAS.items() if idea.is_sprint},
}


class Trial(NamedTuple):
    games: int
    flagged: int
    mean_score: float


def honest(level: str, game: Game, source: DiceSource) -> Choice:
    return bots.choose(level, game.position)


def peek(game: Game, source: DiceSource) -> Choice:
    """Tries every way to play this turn on the true dice, as a patient cheat could."""
    if not game.turn.dice:
        return bots.choose("hard", game.position)
    turn, ahead = game.mover.sheet.turns_played, min(game.turn.rolls_left, THROWS_SEEN_AHEAD)
    throws = (Throw("", 0, turn, game.turn.throws + number) for number in range(ahead))
    return _best_line(game.position, tuple(source(throw, game.rules.dice) for throw in throws))[1]


def peek_every_other_turn(game: Game, source: DiceSource) -> Choice:
    is_honest_turn = game.mover.sheet.turns_played % 2
    return honest("hard", game, source) if is_honest_turn else peek(game, source)


# Alone, Champion plays as Hard does.
HONEST: dict[str, Strategy] = {
    level: partial(honest, level) for level in bots.LEVELS if level != "champion"
}
PEEKING: dict[str, Strategy] = {"peeks": peek, "peeks every other turn": peek_every_other_turn}


@lru_cache(maxsize=4096)
def _best_line(position: Position, coming: tuple[Dice, ...]) -> tuple[float, Choice]:
    """`coming` has the dice of each throw ahead. Who throws fewer gets the first of them."""
    sheet = position.sheet
    lines: list[tuple[float, Choice]] = [
        (_worth(sheet.fill(fill.box, position.dice), position.throws_to_save), fill)
        for fill in position.fills()
    ]
    for keep in position.keeps() if coming else ():
        dice = tuple(sorted((keep.faces + coming[0])[: sheet.rules.dice]))
        after = Position(sheet, dice, position.rolls_left - 1)
        lines.append((_best_line(after, coming[1:])[0], keep))
    return max(lines, key=lambda line: line[0])


@lru_cache(maxsize=4096)
def _worth(sheet: Sheet, saved_throws: int) -> float:
    return expected_total(Position(sheet, (), THROWS_PER_TURN + saved_throws))


def _entries(setup: Setup, strategy: Strategy, secret: bytes) -> Iterator[dict[str, object]]:
    game, source = Game.start(setup), dice_from(secret)
    while not game.is_over:
        before, move = game, move_for(game, strategy(game, source))
        game = play(before, move, source)
        yield write_entry(before, move, game)


def judged_game(setup: Setup, strategy: Strategy, secret: bytes) -> tuple[int, peeking.Evidence]:
    """The total, and the evidence that the site would find in the game's record."""
    moves = list(_entries(setup, strategy, secret))
    record = {"format": NEWEST_FORMAT, **setup.sheet_json(), "seats": [{}], "moves": moves}
    seat = review_of(record).seats[0]
    return seat.total, peeking.evidence_in(seat.turns, secret)


def trial(played: Rules | Idea, strategy: Strategy, games: int, seed: int) -> Trial:
    def setup(secret: bytes) -> Setup:
        return played.setup(Random(secret)) if isinstance(played, Idea) else Setup(played)

    secrets = seeded_secrets(games, seed)
    results = [judged_game(setup(secret), strategy, secret) for secret in secrets]
    flagged = sum(evidence.is_suspicious for _, evidence in results)
    return Trial(games, flagged, fmean(total for total, _ in results))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help=f"of {', '.join(PLAYED)}; the sheets by default")
    parser.add_argument("--games", type=int, default=200, help="for each honest bot")
    parser.add_argument("--peeking-games", type=int, default=40, help="for each that peeks")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not set(options.rules) <= set(PLAYED) or min(options.games, options.peeking_games) < 1:
        parser.error("name sheets or sprints that exist, and at least one game")

    print(f"{'sheet':20} {'player':23} {'flagged':>12} {'rate':>7} {'mean score':>11}")
    for key in options.rules or RULES:
        for name, strategy in (HONEST | PEEKING).items():
            games = options.games if name in HONEST else options.peeking_games
            _, flagged, mean = trial(PLAYED[key], strategy, games, options.seed)
            count = f"{flagged} of {games}"
            print(f"{key:20} {name:23} {count:>12} {flagged / games:7.1%} {mean:11.1f}", flush=True)


if __name__ == "__main__":
    main()
