"""Where today's code deliberately answers otherwise than release 0684e4f, which was wrong.

Each is {where: the right value}. A game's id is written as its label.
"""

import pytest

from tests.releases.comparing import GONE
from tests.releases.kept import EVERYTHING, GAMES_CSV


def _of(member, path, values):
    return {f"{member} {path} /{where}": value for where, value in values.items()}


def _statistics(member, values):
    return _of(member, EVERYTHING, {f"statistics/{key}": value for key, value in values.items()})


def _ruling(attempt, minute, reason):
    at = f"2026-12-24T12:{minute}:00+00:00"
    return {f"daily/attempts/{attempt}/rulings/{at}": {"at": at, "voids": True, "reason": reason}}


def _void(game, reason):
    return {f"voided_games/{game}": {"game": game, "reason": reason}}


_A_MATCH_WITHOUT_A_THROW_IS_UNRATED = {
    **_of("Shy", GAMES_CSV, {"rows/nobody threw Shy/row/rated": "False"}),
    **_of("Rudy", GAMES_CSV, {"rows/nobody threw Lily/row/rated": "False"}),
    **_statistics("Rudy", {"ratings/nobody threw": GONE, "boards/ratings:provisional": GONE}),
    **_statistics(
        "Shy",
        {
            "ratings/nobody threw": GONE,
            "ratings/rematch asked/mu": pytest.approx(1465.0105),
            "ratings/rematch asked/sigma": pytest.approx(148.5863),
            "boards/ratings:provisional/value": 1465,
        },
    ),
    **_statistics(
        "Åsa",
        {
            "ratings/rematch asked/mu": pytest.approx(1471.7632),
            "ratings/rematch asked/sigma": pytest.approx(136.2654),
            "boards/ratings/value": 1472,
        },
    ),
}
_A_VOID_HOLDS_EVERYWHERE = {
    **_statistics("Bo", {"tallies/scandinavian daily": GONE}),
    **_statistics("Bo", _void("first Daily of Bo", "Saw the dice")),
    **_statistics("Rudy", {"tallies/classic daily": GONE}),
    **_statistics("Rudy", _void("open Daily of Rudy", "Asked a solver")),
    **_of("Rudy", EVERYTHING, _ruling("first Daily of Rudy", "05", "Voided twice")),
    **_of("Cy", EVERYTHING, _ruling("second Daily of Cy", "04", "Played by a friend")),
    **_of("Cy", EVERYTHING, {"daily/attempts/second Daily of Cy/voided": True}),
    **_of("Cy", EVERYTHING, {"daily/streak": 1, "daily/best_streak": 1}),
    **_of(
        "Edda", "/admin/daily/challenge/2026-12-23/results.csv", {"rows/Cy 79/row/Voided": "yes"}
    ),
}
_A_DAILY_THAT_WAS_CUT_OFF_WAS_NOT_GIVEN_UP = _statistics(
    "Shy", {"tallies/forced-classic daily/counts/given_up": GONE}
)
# No page shows these, and the release too would have dropped them that night.
_COUNTING_AGAIN_DROPS_PAST_DAYS_BOARDS = _statistics(
    "Åsa", {f"boards/{key}:today:2026-12-22": GONE for key in ("classic", "scandinavian", "maxi")}
)

# The release excused gambles by a rule of thumb. The chance to win judges these seats otherwise.
RECORDS = {
    f"{reader} /api/v1/games/{game}/review/ /seats/{seat}/accuracy": pytest.approx(value, abs=0.001)
    for reader, game, seat, value in [
        ("Bo", "local", 1, 10.734),
        ("Rudy", "online days", 2, 45.971),
        ("Åsa", "online steady", 0, 13.195),
        ("Åsa", "rated 1", 0, 29.817),
        ("Åsa", "rated 9", 0, 19.146),
    ]
}
DOWNLOADS = {
    **_A_MATCH_WITHOUT_A_THROW_IS_UNRATED,
    **_A_VOID_HOLDS_EVERYWHERE,
    **_A_DAILY_THAT_WAS_CUT_OFF_WAS_NOT_GIVEN_UP,
    **_COUNTING_AGAIN_DROPS_PAST_DAYS_BOARDS,
}
# The match without a throw, again.
BOARDS = _of(
    "anyone",
    "/leaderboards/ratings/",
    {1: "2 Åsa 1472", 2: "· Cy 1495?", 3: "· Shy 1465?", 4: GONE},
)
