"""A large site in little time: a few real games, really counted, and copies of all their rows."""

import random
from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Player, User
from games.models import Game, Mode, Seat
from games.services import creation
from leaderboards.models import Encounter, RatedSeat, Result, Standing, Tally
from leaderboards.services import counting, demo, standings
from yatzy.rules import CLASSIC, RULES

RESULTS_A_COPY = 250
VETERANS_RESULTS_A_COPY = 50
_OTHER_MEMBERS = 10
_STRIDE = 10_000
"""Copy n of a row has its id plus n times this."""


def play_originals() -> Player:
    """Returns the veteran."""
    names = ["veteran", *(f"member{number}" for number in range(_OTHER_MEMBERS))]
    veteran, *others = (Player.objects.create(user=User.objects.create(username=n)) for n in names)
    choices, start = random.Random(0), timezone.now() - timedelta(minutes=10)
    games = results = 0
    while results < RESULTS_A_COPY:
        people = choices.sample(others, min(choices.randint(1, 2), RESULTS_A_COPY - results))
        if games < VETERANS_RESULTS_A_COPY:
            people[0] = veteran
        seats = [creation.person(player) for player in people]
        game = demo.play_game(
            rules=choices.choice([CLASSIC, CLASSIC, *RULES.values()]),
            mode=Mode.QUICK if people[1:] else Mode.BOTS,
            seats=seats if people[1:] else seats + creation.bots(1, "easy"),
            levels=["easy", "easy"],
            ended_at=start + timedelta(seconds=games),
        )
        counting.COUNTING.do_now(game.id)
        games, results = games + 1, results + len(people)
    return veteran


@transaction.atomic
def copy(numbers: range, *, keeping: Player | None = None) -> None:
    """Each copy has members of its own, except that `keeping` plays in all of them."""
    kept = keeping.pk if keeping else 0
    shifted = f"{{}} + n * {_STRIDE}"
    person = f"CASE WHEN {{0}} = {kept} THEN {{0}} ELSE {{0}} + n * {_STRIDE} END"
    named, game = "{} || '-' || n", "(100000 + n) || substr({}, 1, 10)"
    links = {"id": shifted, "game_id": game, "player_id": person}
    others = f"player_id != {kept}"
    _copy(User, numbers, {"id": shifted, "username": named, "name_key": named})
    _copy(Player, numbers, {"id": shifted, "user_id": shifted})
    _copy(Game, numbers, {"id": game, "snapshot": "NULL"}, key="snapshot IS NOT NULL")
    _copy(Seat, numbers, links)
    _copy(Result, numbers, links)
    _copy(Encounter, numbers, links | {"opponent_id": person})
    _copy(RatedSeat, numbers, links | {"seat_id": shifted}, key=f"seat_id < {_STRIDE}")
    _copy(Tally, numbers, links, where=others)
    # Spread out, so that a board has as many different scores as a real one.
    _copy(Standing, numbers, links | {"value": "{} + n % 100"}, where=others)
    standings.recount_heads()


@transaction.atomic
def add_up(veteran: Player) -> None:
    """Bring the veteran's own figures up to date, after the copies that they play in."""
    matches = list(veteran.rated_seats.order_by("finished_at", "game"))
    for number, seat in enumerate(matches, start=1):
        seat.matches = number
    RatedSeat.objects.bulk_update(matches, ["matches"], batch_size=200)
    # New ids just above the last copy's, so that these sums are not copied in their turn.
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Tally, Standing]):
            cursor.execute(statement)
    standings.refresh(veteran.pk)


def _copy(
    model: type[Model],
    numbers: range,
    changes: dict[str, str],
    key: str = f"id < {_STRIDE}",
    where: str = "TRUE",
) -> None:
    table = model._meta.db_table
    columns = {
        f'"{field.column}"': changes.get(str(field.column), "{}") for field in model._meta.fields
    }
    values = ", ".join(change.format(column) for column, change in columns.items())
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS (SELECT {numbers.start} UNION ALL "
            f"SELECT n + 1 FROM copies WHERE n < {numbers[-1]}), "
            f"originals AS MATERIALIZED (SELECT * FROM {table} WHERE {key} AND {where}) "
            f"INSERT INTO {table} ({', '.join(columns)}) "
            f"SELECT {values} FROM copies CROSS JOIN originals"
        )
