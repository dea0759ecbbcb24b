"""Measures what playing from the shipped compact table loses against the exact one.

python manage.py solve maxi --out DIR
python -m benchmarks.solver_compact DIR
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from yatzy.boxes import FACES, Dice
from yatzy.dice import dice_from
from yatzy.game import Game
from yatzy.house import rules_of
from yatzy.moves import move_for, play
from yatzy.position import Position
from yatzy.rules import RULES, THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.simulation import Estimate, seeded_secrets
from yatzy.solver import advise, table_mean
from yatzy.solver.shelf import table_for
from yatzy.solver.states import space_of
from yatzy.solver.storage import read_table, table_path
from yatzy.solver.table import Table


def played(compact: Table, exact: Table, secret: bytes) -> tuple[float, int]:
    """The points that the compact table's choices gave away in one game, and the final total."""
    game, source, lost = Game.new(exact.rules, [True]), dice_from(secret), 0.0
    while not game.is_over:
        choice = advise(game.position, compact).best.choice
        lost += advise(game.position, exact).loss(choice)
        game = play(game, move_for(game, choice), source)
    return lost, game.seats[0].sheet.total


def odd_positions(rules: Rules, count: int) -> Iterator[Position]:
    """Sheets filled at random, with any number of throws that could have been saved."""
    random = Random(0)

    def throw() -> Dice:
        return tuple(random.choices(FACES, k=rules.dice))

    for _ in range(count):
        sheet = Sheet.of(rules)
        for _ in range(random.randrange(len(rules.boxes))):
            key = random.choice(list(sheet.options(throw())))
            # The best of several throws, or the bonus would hardly ever be in reach.
            sheet = sheet.fill(key, max((throw() for _ in range(12)), key=rules.box(key).score))
        throws = THROWS_PER_TURN + space_of(rules).most_saved(sheet.turns_played)
        yield Position(sheet, throw(), random.randrange(throws))


def show(name: str, estimate: Estimate, decimals: int) -> None:
    print(f"{name}: {estimate.mean:.{decimals}f} ± {estimate.standard_error:.{decimals}f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="holds the exact table")
    parser.add_argument("--rules", choices=RULES, default="maxi")
    parser.add_argument("--house", default="")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--positions", type=int, default=5000)
    options = parser.parse_args()
    rules = rules_of(options.rules, options.house)
    compact, exact = table_for(rules), read_table(rules, table_path(options.directory, rules))
    print(f"Mean: exact {table_mean(exact):.4f}, compact {table_mean(compact):.4f}")

    losses, errors = [], []
    for position in odd_positions(rules, options.positions):
        guess, truth = advise(position, compact).best, advise(position, exact)
        losses.append(truth.loss(guess.choice))
        errors.append(abs(guess.expected - truth.expected(guess.choice)))
    show(f"Lost in an odd position, over {options.positions}", Estimate.of(losses), 5)
    show("Error in its value", Estimate.of(errors), 4)
    print(f"Largest loss {max(losses):.3f}, largest error {max(errors):.3f}")

    games = [played(compact, exact, secret) for secret in seeded_secrets(options.games)]
    show(f"Lost in a game, over {options.games}", Estimate.of(lost for lost, _ in games), 4)
    show("Score", Estimate.of(total for _, total in games), 2)


if __name__ == "__main__":
    main()
