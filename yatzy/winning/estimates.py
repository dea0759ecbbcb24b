"""The spread of the points to come, estimated from the table's means, for any rules.

Each open bottom box is a lump that is hit or missed, and so is the bonus. Extra Yatzys are a
Poisson count, and the rest is a normal curve. The sum of them has the table's mean.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.boxes import FACES
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.states import space_of
from yatzy.solver.table import Table
from yatzy.winning.layouts import Layout, scores_by_roll
from yatzy.winning.sweeps import final_rolls


class Fit(NamedTuple):
    """Fitted to the exact spreads of Classic and Scandinavian by `benchmarks.winning_estimates`."""

    prize_pull: float = 0.23
    """How much more often a box with a larger prize is tried for."""
    top_pull: float = 0.442
    yatzy_pull: float = 0.886
    bonus_pull: float = 0.028
    """How fast each point of bonus bends play toward it."""
    top_with_bonus: float = 1.621
    """How far the top boxes are ahead when the bonus comes, in standard deviations."""
    top_noise: float = 0.852
    box_noise: float = 0.995
    """The variance that each further box to choose from adds."""
    lumps_with_choice: float = -0.101
    """With a choice of boxes, a miss in one is partly made up in another."""
    lumps_per_box: float = 0.01
    """In a long game a hit also spares turns, which the other boxes get."""
    extras_after_yatzy: float = 1.613
    """The rate of extra Yatzys to that of the first, with endless turns after it."""
    extras_halved_at: float = 5.607
    """With so many turns after it, that rate is half."""
    extras_chased: float = 1.143
    """Extra Yatzys come more often than their worth says, since chasing them costs."""
    extra_with_joker: float = 12.228
    """The points that such a throw also adds to its box."""
    yatzy_size: float = 1.0
    """Below 1 where chasing a Yatzy spends throws that the other boxes then lack."""
    yatzy_tries: float = 1.0
    """Saved throws pile up in one turn, where a Yatzy gains more from them than other boxes do."""
    turn_noise: float = 0.0
    """The variance that each further turn adds by the throws that it saves or spends."""


FIT = Fit()
FIT_WITH_SAVED_THROWS = Fit(
    prize_pull=0.141,
    top_pull=0.733,
    yatzy_pull=0.75,
    bonus_pull=0.017,
    top_with_bonus=0.421,
    top_noise=0.255,
    lumps_with_choice=0.052,
    lumps_per_box=0.007,
    yatzy_size=0.927,
    yatzy_tries=16.382,
    turn_noise=43.133,
)
"""Fitted to simulated games of Maxi by `benchmarks.winning_saved_throws`."""

Waves = NDArray[np.complex64]

_TOP_BOXES = len(FACES)
_SQUARES = np.square(FACES)
_EFFORTS = np.linspace(-1, 5, 49)
"""The logarithm of the turns that a middling box is tried for."""
_MOST_PULL = 2.0
_LEAST_VARIANCE = 2.0
_DEVIATIONS = 4
_RARE_EXTRAS = 3
_LOWEST = -32
_WIDTH_STEP = 64
# A wave is dropped once the normal curve has damped it by e to this power.
_DAMPED = 12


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


class _Parts(NamedTuple):
    """The independent parts of the points to come. An array is by state, unless it says."""

    mean: Floats
    """Of them all together."""
    variance: Floats
    """Of the normal curve."""
    bonus: Floats
    bonus_prize: Floats
    hits: Floats
    """By state and lump."""
    prizes: Floats
    """By lump."""
    prize_variances: Floats
    """By lump."""
    yatzy: int | None
    """The lump that extra Yatzys can follow."""
    extras_if_yatzy: Floats
    extras: Floats
    """How many extra Yatzys are expected where they pay already."""
    extra_prize: float

    @property
    def all_extras(self) -> Floats:
        if self.yatzy is None:
            return self.extras
        return self.extras + self.hits[:, self.yatzy] * self.extras_if_yatzy


def fit_for(rules: Rules) -> Fit:
    return FIT_WITH_SAVED_THROWS if rules.saves_throws else FIT


def estimate(
    table: Table, states: Sequence[tuple[Layout, int]], saved: range, fit: Fit | None = None
) -> Spreads:
    """By state and saved throws. A state is a layout and a top state; all have as many boxes."""
    parts = _parts(table, states, saved, fit or fit_for(table.rules))
    lowest, width = _window(parts)
    chances = np.maximum(np.fft.irfft(_transform(parts, lowest, width), width), 0)
    chances /= chances.sum(axis=1, keepdims=True)
    return Spreads(lowest, chances.reshape(len(states), len(saved), width))


def _parts(table: Table, states: Sequence[tuple[Layout, int]], saved: range, fit: Fit) -> _Parts:
    rules, boxes = table.rules, _boxes(table.rules, fit)
    mean, without_bonus, plain = _means(table, states, saved)
    filled = np.array([layout.filled for layout, _ in states]).repeat(len(saved))
    is_open = ~filled[:, None] >> np.arange(len(rules.boxes)) & 1
    hits = _hits(boxes, is_open, plain) * is_open
    later = len(states[0][0].open) - 1
    choice = 0 if rules.forced else later

    tops = hits[:, :_TOP_BOXES]
    top_variance = rules.dice * np.vecdot(tops * (1 - tops), _SQUARES)
    bonus = _bonus_chance(rules, mean - without_bonus, choice, fit)
    with_bonus = fit.top_with_bonus * np.sqrt(top_variance)
    variance = top_variance * fit.top_noise - with_bonus**2 * bonus * (1 - bonus)
    variance += fit.box_noise * choice + fit.turn_noise * later

    lumps = [box for box in np.flatnonzero(is_open.any(axis=0)).tolist() if box >= _TOP_BOXES]
    size = 1 + fit.lumps_with_choice * bool(choice) + fit.lumps_per_box * choice
    extra, yatzy = rules.extra_yatzy_bonus, rules.box_index[rules.yatzy_box.key]
    return _Parts(
        mean=mean,
        variance=np.maximum(variance, _LEAST_VARIANCE),
        bonus=bonus,
        bonus_prize=rules.bonus + with_bonus,
        hits=hits[:, lumps],
        prizes=boxes.prize[lumps] * np.where(np.equal(lumps, yatzy), size * fit.yatzy_size, size),
        prize_variances=boxes.prize_variance[lumps],
        yatzy=lumps.index(yatzy) if extra and yatzy in lumps else None,
        extras_if_yatzy=_extras_after(hits[:, yatzy], fit) * later / (later + fit.extras_halved_at),
        extras=np.maximum(without_bonus - plain, 0) * (fit.extras_chased / max(extra, 1)),
        extra_prize=extra and extra + fit.extra_with_joker,
    )


def _window(parts: _Parts) -> tuple[int, int]:
    """The lowest points and how many. Whatever lies outside wraps around."""
    hits, bonus = parts.hits, parts.bonus
    deviation = np.sqrt(
        parts.variance
        + np.vecdot(hits, (1 - hits) * parts.prizes**2 + parts.prize_variances)
        + bonus * (1 - bonus) * parts.bonus_prize**2
        + parts.all_extras * parts.extra_prize**2
    )
    # A rare lump lies further out than its variance says.
    rare = max(parts.bonus_prize.max(), parts.prizes.max(initial=0))
    reach = _DEVIATIONS * deviation + rare
    lowest = max(int((parts.mean - reach).min()), _LOWEST)
    highest = (parts.mean + reach).max() + _RARE_EXTRAS * parts.extra_prize
    return lowest, -int((lowest - highest) // _WIDTH_STEP) * _WIDTH_STEP


def _transform(parts: _Parts, lowest: int, width: int) -> Waves:
    """A sum of independent parts is the product of their Fourier transforms."""
    fastest = np.sqrt(2 * _DAMPED / parts.variance.min())
    waves = np.arange(0, min(fastest, np.pi), 2 * np.pi / width, dtype=np.float32)
    centre = parts.mean - np.vecdot(parts.hits, parts.prizes) - parts.bonus * parts.bonus_prize
    centre -= parts.all_extras * parts.extra_prize
    whole = _wave(waves, centre - lowest, parts.variance)
    if parts.bonus.any():
        whole *= _lump(parts.bonus, _wave(waves, parts.bonus_prize))
    prizes = list(_wave(waves, parts.prizes, parts.prize_variances))
    if parts.extra_prize:
        one_extra = _wave(waves, np.array([parts.extra_prize])) - 1
        if parts.extras.any():
            whole *= _poisson(parts.extras, one_extra)
        if parts.yatzy is not None:
            prizes[parts.yatzy] = prizes[parts.yatzy] * _poisson(parts.extras_if_yatzy, one_extra)
    for hit, prize in zip(parts.hits.T, prizes, strict=True):
        whole *= _lump(hit, prize)
    return whole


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


def _bonus_chance(rules: Rules, worth: Floats, choice: int, fit: Fit) -> Floats:
    """The bonus is worth less than its chance says, since chasing it costs in the other boxes."""
    pull = fit.bonus_pull * choice / (choice + 2) * (not rules.top_first) + 1e-9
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
    yatzy = rules.box_index[rules.yatzy_box.key]
    pull[yatzy] *= fit.yatzy_pull
    once[:_TOP_BOXES] = 1 - (1 - 1 / len(FACES)) ** THROWS_PER_TURN
    prize[:_TOP_BOXES] = FACES
    tries = np.exp(_EFFORTS[:, None] * np.minimum(pull, _MOST_PULL))
    tries[:, yatzy] *= fit.yatzy_tries
    hits = 1 - (1 - once) ** tries
    means = hits * prize
    means[:, :_TOP_BOXES] *= rules.dice
    means[:, yatzy] += hits[:, yatzy] * _extras_after(hits[:, yatzy], fit) * rules.extra_yatzy_bonus
    return _Boxes(prize, variance, hits, means)
