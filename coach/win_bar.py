"""Who is winning, as a bar for those who watch a table or a pad.

It is made from the sheets between turns, and so knows nothing of any die.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from accounts.labels import Label
from charts import axes
from coach.wording.names import percent
from core.jinja import render
from yatzy.solver import ImpossiblePosition, has_table
from yatzy.winning import Rival, chances_at


class Share(NamedTuple):
    seat: str
    label: Label
    chance: str
    start: str
    width: str


def win_bar(labels: Sequence[Label], contenders: Mapping[int, Rival], mover: int) -> str:
    """`contenders` are by seat, without those who have left. Empty if there is nothing to say."""
    players = tuple(contenders.values())
    if len(labels) < 2 or not players or not has_table(players[0].sheet.rules):
        return ""
    try:
        found = _chances(players, sum(seat < mover for seat in contenders))
    except ImpossiblePosition:  # A pad that is being mended may hold such a sheet.
        return ""
    by_seat = dict(zip(contenders, found, strict=True))
    chances = [by_seat.get(seat, 0.0) for seat in range(len(labels))]
    shares = [
        Share(
            str(seat), label, percent(chance), axes.percent(100 * start), axes.percent(100 * chance)
        )
        for seat, (label, chance, start) in enumerate(
            zip(labels, chances, accumulate(chances, initial=0.0), strict=False)
        )
    ]
    return render("coach/win_bar.jinja", shares=shares)


@lru_cache(maxsize=512)
def _chances(players: tuple[Rival, ...], mover: int) -> tuple[float, ...]:
    """Once a turn, however many watch and however often the dice are thrown."""
    return chances_at(players, mover)
