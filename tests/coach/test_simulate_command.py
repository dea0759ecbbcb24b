from io import StringIO
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command

from yatzy.rules import SCANDINAVIAN
from yatzy.simulation import solo_totals


def simulate(*arguments):
    output = StringIO()
    call_command("simulate", *arguments, stdout=output)
    return output.getvalue()


def test_it_prints_the_mean_and_its_standard_error():
    first, second = solo_totals(SCANDINAVIAN, "hard", 2)
    mean, error = fmean([first, second]), abs(first - second) / 2
    assert simulate("Scandinavian", "HARD", "--games=2") == (
        f"Scandinavian, hard: mean {mean:.2f}, standard error {error:.2f}, 2 games\n"
    )


def test_the_seed_picks_the_games():
    first, again, other = (simulate("maxi", "easy", "--games=5", f"--seed={n}") for n in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["classic", "easy", "--games=1"], "2 or more"),
        (["classic", "expert"], "invalid choice"),
        (["chess", "easy"], "invalid choice"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*arguments)
