from random import Random

import pytest

from tests.yatzy.winning.positions import HOUSES, SHEETS, all_but
from yatzy import bots
from yatzy.dice import dice_from
from yatzy.house import rules_of
from yatzy.position import Fill, Keep, Position
from yatzy.rules import CLASSIC, MAXI, SCANDINAVIAN
from yatzy.sheet import Sheet
from yatzy.simulation import Estimate, bot_game, seeded_secrets
from yatzy.solver import advise
from yatzy.trials import calibration, duels
from yatzy.trials.calibration import Forecast
from yatzy.winning import Rival, win_advice


def choices(position, rivals):
    return tuple(bots.choose(level, position, rivals) for level in ("hard", "champion"))


def test_it_takes_a_sure_win_over_a_higher_mean():
    position = Position(all_but(CLASSIC, "chance"), (3, 3, 3, 3, 4), 2)
    assert choices(position, [15]) == (Keep(()), Fill("chance"))
    assert win_advice(position, [15]).chances[Keep(())] < 1


def test_it_takes_the_only_winning_chance_over_a_safe_loss():
    position = Position(all_but(SCANDINAVIAN, "two_pairs"), (4, 4, 5, 5, 1), 1)
    hard, champion = choices(position, [21])
    assert (hard, champion) == (Fill("two_pairs"), Keep((5, 5)))
    assert win_advice(position, [21]).chances[hard] == 0


def test_it_plays_for_a_faint_hope_four_turns_ahead():
    sheet = all_but(CLASSIC, "yatzy", "ones", "twos", "small_straight")
    position = Position(sheet, (1, 2, 3, 4, 4), 2)
    assert choices(position, [380]) == (Fill("small_straight"), Keep((4, 4)))


def test_early_on_it_gambles_when_behind_and_not_when_ahead():
    position = Position(Sheet.of(CLASSIC), (1, 1, 1, 2, 2), 2)
    assert bots.choose("champion", position, [180]) == Fill("full_house")
    assert bots.choose("champion", position, [400]) == Keep((1, 1, 1))


@pytest.mark.parametrize("rivals", [[], [0], [2000]], ids=["alone", "won", "lost"])
def test_with_nothing_at_stake_it_plays_as_hard(rivals):
    random = Random(0)
    for sheet in Sheet.of(CLASSIC, {"chance": 9}), all_but(CLASSIC, "twos", "yatzy", chance=9):
        for left in 0, 1, 2:
            position = Position(sheet, tuple(random.choices(range(1, 7), k=5)), left)
            hard, champion = choices(position, rivals)
            assert hard == champion


@pytest.mark.usefixtures("with_house_tables")
@pytest.mark.parametrize(("key", "house"), SHEETS + HOUSES)
def test_it_finishes_a_game_with_company(key, house):
    assert bot_game(rules_of(key, house), ["champion", "hard", "champion"], b"company").is_finished


def test_taking_the_luck_out_leaves_a_share_near_a_half():
    shares = [duels.deal(CLASSIC, 2, secret) for secret in seeded_secrets(6)]
    assert {share.won for share in shares} <= {0, 0.25, 0.5, 0.75, 1}
    mean, error = Estimate.of(share.without_luck for share in shares)
    assert 0.48 < mean < 0.57
    assert 0 < error < 0.03


@pytest.mark.parametrize("rules", [CLASSIC, MAXI], ids=lambda rules: rules.key)
def test_the_calibrations_players_choose_as_well_as_hard(rules):
    player, source = Rival(Sheet.of(rules)), dice_from(b"calibration")
    while not player.sheet.is_full:
        choose = calibration.for_the_mean(player)
        positions, player = calibration.play_turn(player, 0, choose, source)
        assert all(advise(position).loss(choose(position)) < 1e-6 for position in positions[1:])


def test_positions_of_one_game_count_once_toward_the_error():
    games = [[Forecast(0, 0.75, won)] * 10 for won in (1, 1, 1, 0)]
    cells = calibration.cells([*games, [Forecast(1, 1, 1)]])
    assert (
        cells[0, 7] == cells[None, 7] == (40, 0.75, 0.75, pytest.approx((0.75 * 0.25 / 4) ** 0.5))
    )
    assert cells[1, 9] == (1, 1, 1, 0)
