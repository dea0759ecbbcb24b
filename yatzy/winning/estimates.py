"""The spread of the points to come, estimated from the table's means, for any rules.

Each open bottom box is a lump that is hit or missed, and so is the bonus. Extra Yatzys are a
Poisson count, and the rest is a normal curve. The sum of them has the table's mean.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from yatzy.boxes import FACES
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.states import space_of
from yatzy.solver.table import Table
from yatzy.winning.layouts import Layout, scores_by_roll
from yatzy.winning.sweeps import final_rolls


class Fit(NamedTuple):
    """Fitted to the exact spreads of Classic and Scandinavian by `benchmarks.winning_estimates`."""

    prize_pull: float = 0.6
    """How much more often a box with a larger prize is tried for."""
    top_pull: float = 0.5
    bonus_pull: float = 0.03
    """How fast each point of bonus bends play toward it."""
    top_with_bonus: float = 1.0
    """How far the top boxes are ahead when the bonus comes, in standard deviations."""
    top_noise: float = 0.5
    box_noise: float = 5.0
    """The variance that each further open box adds."""
    extras_after_yatzy: float = 0.7
    lump_size: float = 1.0


FIT = Fit()

_TOP_BOXES = len(FACES)
_EFFORTS = np.linspace(-1, 5, 49)
"""The logarithm of the turns that a middling box is tried for."""
_MOST_PULL = 2.0
_LEAST_VARIANCE = 2.0
_DEVIATIONS_BELOW, _DEVIATIONS_ABOVE = 5, 8
_LOWEST = -32
_WIDTH_STEP = 64
# A wave is dropped once the normal curve has damped it by e to this power.
_DAMPED = 14


class Spreads(NamedTuple):
    lowest: int
    chances: Floats
    """The last axis is the points to come, from `lowest` up."""


class _Boxes(NamedTuple):
    prize: Floats
    """By box: the mean points of a hit. In a top box each die is a hit."""
    prize_variance: Floats
    hits: Floats
    """By effort and box: the chance of a hit."""
    means: Floats
    """By effort and box."""


def estimate(
    table: Table, states: Sequence[tuple[Layout, int]], saved: range, fit: Fit = FIT
) -> Spreads:
    """By state, which is a layout and a top state, and by saved throws."""
    rules, boxes = table.rules, _boxes(table.rules, fit)
    mean, without_bonus, plain = _means(table, states, saved)
    filled = np.array([layout.filled for layout, _ in states]).repeat(len(saved))
    is_open = ~filled[:, None] >> np.arange(len(rules.boxes)) & 1
    others = is_open.sum(axis=1) - 1.0
    hits = _hits(boxes, is_open, plain) * is_open

    tops = hits[:, :_TOP_BOXES]
    top_variance = rules.dice * (tops * (1 - tops) * np.square(FACES)).sum(axis=1)
    bonus = _bonus_chance(rules, mean - without_bonus, others, fit)
    with_bonus = fit.top_with_bonus * np.sqrt(top_variance)
    variance = top_variance * fit.top_noise + fit.box_noise * others
    variance -= with_bonus**2 * bonus * (1 - bonus)
    variance = np.maximum(variance, _LEAST_VARIANCE)

    lumps = np.flatnonzero(is_open[:, _TOP_BOXES:].any(axis=0)) + _TOP_BOXES
    hit, bonus_prize = hits[:, lumps], rules.bonus + with_bonus
    prize = boxes.prize[lumps] * fit.lump_size
    extra, yatzy = rules.extra_yatzy_bonus, rules.box_index[rules.yatzy_box.key]
    extras = np.maximum(without_bonus - plain, 0) / max(extra, 1)
    extras_if_yatzy = _extras_after(hits[:, yatzy], fit)
    all_extras = extras + hits[:, yatzy] * extras_if_yatzy
    centre = mean - (hit * prize).sum(axis=1) - bonus * bonus_prize - extra * all_extras

    deviation = np.sqrt(
        variance
        + (hit * (1 - hit) * prize**2 + hit * boxes.prize_variance[lumps]).sum(axis=1)
        + bonus * (1 - bonus) * bonus_prize**2
        + all_extras * extra**2
    )
    # A rare lump lies further out than its variance says.
    rare = max(bonus_prize.max(), prize.max(initial=0)) + extra
    lowest = max(int((mean - _DEVIATIONS_BELOW * deviation).min() - rare), _LOWEST)
    highest = (mean + np.maximum(_DEVIATIONS_ABOVE * deviation, 3 * deviation + 2 * rare)).max()
    width = -int((lowest - highest) // _WIDTH_STEP) * _WIDTH_STEP

    # A sum of independent parts is the product of their Fourier transforms.
    waves = 2 * np.pi * np.fft.rfftfreq(width).astype(np.float32)
    waves = waves[waves**2 * variance.min() / 2 < _DAMPED]
    whole = _wave(waves, centre - lowest, variance)
    whole *= _lump(bonus, _wave(waves, bonus_prize))
    prizes = _wave(waves, prize, boxes.prize_variance[lumps])
    one_extra = _wave(waves, np.array([extra])) - 1
    if extras.any():
        whole *= _poisson(extras, one_extra)
    for box, chance, wave in zip(lumps, hit.T, prizes, strict=True):
        with_extras = (
            wave * _poisson(extras_if_yatzy, one_extra) if extra and box == yatzy else wave
        )
        whole *= _lump(chance, with_extras)
    chances = np.maximum(np.fft.irfft(whole, width), 0)
    chances /= chances.sum(axis=1, keepdims=True)
    return Spreads(lowest, chances.reshape(len(states), len(saved), width))


Waves = np.typing.NDArray[np.complex64]


def _wave(waves: Floats, mean: Floats, variance: Floats | None = None) -> Waves:
    """The transforms of normal curves. Real sines are many times faster than a complex `exp`."""
    angle = -mean.astype(np.float32)[:, None] * waves
    if variance is None:
        return _polar(np.float32(1), angle)
    return _polar(np.exp(variance.astype(np.float32)[:, None] * (waves**2 / -2)), angle)


def _poisson(rate: Floats, one: Waves) -> Waves:
    rate = rate.astype(np.float32)[:, None]
    return _polar(np.exp(rate * one.real), rate * one.imag)


def _polar(size: Floats | np.float32, angle: Floats) -> Waves:
    wave = np.empty(angle.shape, np.complex64)
    wave.real, wave.imag = size * np.cos(angle), size * np.sin(angle)
    return wave


def _lump(chance: Floats, wave: Waves) -> Waves:
    lump: Waves = 1 + chance.astype(np.float32)[:, None] * (wave - 1)
    return lump


def _means(table: Table, states: Sequence[tuple[Layout, int]], saved: range) -> Floats:
    """The points to come: as they are, without the bonus, and without extra Yatzys too."""
    parts = []
    for stage, group in groupby(states, key=lambda state: state[0].stage):
        layouts, tops = zip(*group, strict=True)
        bottoms = [layout.bottom for layout in layouts]
        without_extras = [layout.bottom_without_extras for layout in layouts]
        settled = [layout.settled_top for layout in layouts]
        rows, row = _numbered([*bottoms, *bottoms, *without_extras])
        columns, column = _numbered([*tops, *settled, *settled])
        parts.append(table.values(stage, rows, saved, columns)[row, :, column].reshape(3, -1))
    return np.concatenate(parts, axis=1)


def _numbered(numbers: list[int]) -> tuple[Integers, list[int]]:
    places: dict[int, int] = {}
    found = [places.setdefault(number, len(places)) for number in numbers]
    return np.array(list(places)), found


def _hits(boxes: _Boxes, is_open: Integers, mean: Floats) -> Floats:
    """By state and box, at the effort with which the open boxes together give this mean."""
    totals = np.einsum("sb,eb->se", is_open.astype(float), boxes.means)
    above = (totals[:, 1:-1] < mean[:, None]).sum(axis=1) + 1
    states = np.arange(len(mean))
    low, high = totals[states, above - 1], totals[states, above]
    share = ((mean - low) / np.maximum(high - low, 1e-9)).clip(0, 1)[:, None]
    hits: Floats = boxes.hits[above - 1] * (1 - share) + boxes.hits[above] * share
    return hits


def _bonus_chance(rules: Rules, worth: Floats, others: Floats, fit: Fit) -> Floats:
    """The bonus is worth less than its chance says, since chasing it costs in the other boxes."""
    pull = fit.bonus_pull * others / (others + 2) + 1e-9
    chance: Floats = np.expm1(-pull * worth) / np.expm1(-pull * max(rules.bonus, 1))
    return chance.clip(0, 1)


def _extras_after(yatzy: Floats, fit: Fit) -> Floats:
    rate: Floats = -np.log1p(-np.minimum(yatzy, 0.9)) * fit.extras_after_yatzy
    return rate


@lru_cache(maxsize=32)
def _boxes(rules: Rules, fit: Fit) -> _Boxes:
    """Starts from one turn that is played for each box alone."""
    scores = scores_by_roll(rules).T.astype(float)
    rolls = final_rolls(space_of(rules).lattice, scores)
    once = np.minimum((rolls * (scores > 0)).sum(axis=0), 1)
    prize = (rolls * scores).sum(axis=0) / once
    variance = np.maximum((rolls * scores**2).sum(axis=0) / once - prize**2, 0)
    pull = (prize / np.median(prize[_TOP_BOXES:])) ** fit.prize_pull
    pull[:_TOP_BOXES] *= fit.top_pull
    once[:_TOP_BOXES] = 1 - (1 - 1 / len(FACES)) ** THROWS_PER_TURN
    prize[:_TOP_BOXES] = FACES
    hits = 1 - (1 - once) ** np.exp(_EFFORTS[:, None] * np.minimum(pull, _MOST_PULL))
    means = hits * prize
    means[:, :_TOP_BOXES] *= rules.dice
    yatzy = rules.box_index[rules.yatzy_box.key]
    means[:, yatzy] += hits[:, yatzy] * _extras_after(hits[:, yatzy], fit) * rules.extra_yatzy_bonus
    return _Boxes(prize, variance, hits, means)
