"""What perfect play makes of a game, worked out by a job. It never sees a day's dice."""

from hashlib import sha256

from django.core.cache import cache
from django.db import transaction

from core import solving
from core.child import Child
from core.pending import Busy, Work
from daily.trials import Trial, play_perfectly
from yatzy.house import rules_of
from yatzy.position import Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.setup import Setup
from yatzy.solver import expected_total, has_table, shelf

GAMES = 1000
_KEPT_SECONDS = 30 * 24 * 3600

# Its own, so that no player's review waits for it.
_child = Child(most_seconds=1800)


def mean_of(setup: Setup) -> float | None:
    """From the solved table. None until there is one."""
    if not has_table(setup.rules):
        return None
    return expected_total(Position(setup.opening_sheet, (), THROWS_PER_TURN))


def known(setup: Setup) -> Trial | None:
    totals = cache.get(_cache_key(_key(setup)))
    return Trial(totals) if totals else None


def ask_for(setup: Setup) -> Trial | None:
    """Orders what is missing: the table, and then the games."""
    if trial := known(setup):
        return trial
    is_solved = solving.want(setup.rules) is solving.Outlook.SOLVED
    if is_solved and not is_ordered(setup):
        with transaction.atomic():
            FORECASTING.order(_key(setup))
    return None


def ask_instead(setup: Setup, *, editor: object) -> None:
    """Drops the editor's last order, so that they don't wait for all that they have looked at."""
    key, remembered = _key(setup), f"forecast.asked.{editor}"
    if (last := cache.get(remembered)) and last != key:
        FORECASTING.cancel(last)
    cache.set(remembered, key, _KEPT_SECONDS)
    ask_for(setup)


def is_ordered(setup: Setup) -> bool:
    return FORECASTING.waiting().filter(key=_key(setup)).exists()


def _key(setup: Setup) -> str:
    points = ("" if points is None else str(points) for points in setup.opening_sheet.points)
    return f"{setup.rules.key} {setup.house} {','.join(points)}"


def _cache_key(key: str) -> str:
    return f"forecast.{sha256(key.encode()).hexdigest()}"


def _work_out(key: str) -> None:
    sheet, house, points = key.split(" ")
    rules = rules_of(sheet, house)
    if solving.want(rules) is solving.Outlook.SOLVABLE:
        raise Busy  # Its table was deleted meanwhile.
    filled = zip(rules.box_index, points.split(","), strict=True)
    setup = Setup(rules, tuple((box, int(text)) for box, text in filled if text))
    trial = _child.run(shelf.with_tables_in, shelf.folders_in_use(), play_perfectly, setup, GAMES)
    cache.set(_cache_key(key), trial.totals, _KEPT_SECONDS)


FORECASTING = Work("forecast", _work_out)
