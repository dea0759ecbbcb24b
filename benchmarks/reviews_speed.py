"""CPU time of a review, and of the profile's section, each beside a baseline.

Run it as `python -m benchmarks.reviews_speed`. It uses a SQLite file of its own.
"""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import django
from django.core.management import call_command

from reviews.analysis import in_child

GAMES = 15
PROFILE_SIZES = (100, 10_000)


def milliseconds(work: Callable[[], object]) -> float:
    """In this process and in the child that does the solver's share of a review."""
    child_start, start = in_child(time.process_time), time.process_time()
    work()
    return 1000 * (time.process_time() - start + in_child(time.process_time) - child_start)


def time_reviews() -> None:
    from django.test import Client

    from accounts.models import Player
    from games.models import Game, Mode
    from games.services import creation, play
    from games.services.play import apply_move
    from reviews.services import REVIEWING
    from yatzy import bots
    from yatzy.moves import move_for
    from yatzy.rules import RULES
    from yatzy.simulation import bot_game, seeded_secrets

    player = Player.objects.create(guest_key="benchmark")
    get = partial(Client().get, headers={"Host": "localhost"})

    def played(game: Game) -> Game:
        with play.locked(game.id) as game:
            while not game.is_over:
                apply_move(game, move_for(game.state, bots.choose("medium", game.state.position)))
        return game

    def fetch(url: str) -> None:
        assert get(url).status_code == 200

    print(f"Median CPU ms for one seat, of {GAMES} games")
    print(f"{'':20}{'Hard bot':>10}{'task':>10}{'page':>10}{'move':>10}")
    for rules in RULES.values():
        rows = []
        for secret in seeded_secrets(GAMES):
            seats = [creation.person(player)]
            game = played(
                creation.create_game(rules=rules, mode=Mode.SOLO, seats=seats, secret=secret.hex())
            )
            works = (
                partial(bot_game, rules, ["hard"], secret),
                partial(REVIEWING.do_now, game.id),
                partial(fetch, f"/games/{game.id}/review/"),
                partial(fetch, f"/games/{game.id}/review/frame/?move=9"),
            )
            rows.append([milliseconds(work) for work in works])
        medians = (median(column) for column in zip(*rows, strict=True))
        print(f"{rules.key:20}" + "".join(f"{figure:10.1f}" for figure in medians))


def time_profiles() -> None:
    from django.template.loader import render_to_string

    from accounts.models import Player
    from games.models import Game, Seat
    from reviews.models import ReviewedSeat
    from reviews.presenters.progress import present_progress

    def section(player: Player) -> str:
        context = {"progress": present_progress(player, is_own=True), "is_own": True}
        return render_to_string("reviews/profile_section.html", context)

    setup = Game.objects.earliest("created_at").setup
    real = list(
        ReviewedSeat.objects.values("finished_at", "hidden_until", "luck", "accuracy", "habits")
    )
    print("\nMedian CPU ms for the profile's section")
    for size in PROFILE_SIZES:
        player = Player.objects.create(guest_key=f"benchmark-{size}")
        games = Game.objects.bulk_create(Game(setup=setup, seat_count=1) for _ in range(size))
        seats = Seat.objects.bulk_create(Seat(game=game, index=0, player=player) for game in games)
        ReviewedSeat.objects.bulk_create(
            ReviewedSeat(seat=seat, **real[index % len(real)]) for index, seat in enumerate(seats)
        )
        render = partial(section, player)
        print(f"{size:>6} games{median(milliseconds(render) for _ in range(GAMES)):10.1f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(DJANGO_SETTINGS_MODULE="yatzy_site.settings", YATZY_DATA_DIR=folder)
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        time_reviews()
        time_profiles()


if __name__ == "__main__":
    main()
