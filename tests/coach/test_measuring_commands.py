from io import StringIO
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command

from coach.management.commands.measure_chances import table
from yatzy.rules import FORCED_CLASSIC
from yatzy.simulation import seeded_secrets
from yatzy.trials.calibration import Forecast
from yatzy.trials.duels import deal


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue().splitlines()


def test_champions_share_is_the_mean_over_the_deals():
    lines = run("measure_champion", "forced-classic", "--games=6", "--players=3", "--seed=4")
    shares = [deal(FORCED_CLASSIC, 3, secret) for secret in seeded_secrets(2, 4)]
    won, without_luck = (100 * fmean(column) for column in zip(*shares, strict=True))
    assert lines[0] == "Forced Classic, Champion and 2 Hard: 6 games"
    assert lines[1].startswith(f"Won: {won:.2f}%, standard error ")
    assert lines[2].startswith(f"Without luck: {without_luck:.2f}%, standard error ")


def test_the_chances_table_has_a_row_for_each_stage():
    lines = run("measure_chances", "forced-classic", "--games=3")
    names = [line.split(" | ")[0].removeprefix("| ") for line in lines[1:]]
    assert names == ["Turns", "1 to 4", "5 to 7", "8 to 11", "12 to 13", "All"]


def test_a_chance_that_says_too_little_shows_as_a_gap():
    games = [[Forecast(1, 0.62, won)] for won in [1, 1, 1, 0] * 100]
    assert list(table(FORCED_CLASSIC, games))[2][:3] == ["5 to 7", "too few", "+13.0 ± 2.2"]


@pytest.mark.parametrize("command", ["measure_champion", "measure_chances"])
def test_too_few_games_are_refused(command):
    with pytest.raises(CommandError, match="or more"):
        run(command, "classic", "--games=1")
