"""Alone in its transaction, since PostgreSQL won't alter a table whose rows have just changed."""

from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone


def move_rulings(apps, schema_editor):
    Ruling = apps.get_model("rulings", "Ruling")

    def move(old, **fields):
        Ruling.objects.create(
            former_number=old.pk,
            reason=old.reason,
            made_by=old.made_by.username if old.made_by else "",
            made_at=old.made_at,
            **fields,
        )

    for void in apps.get_model("leaderboards", "Void").objects.order_by("pk"):
        game = void.game
        names = (seat.name or f"Player {seat.index + 1}" for seat in game.seats.order_by("index"))
        move(
            void,
            kind="void",
            game_key=game.pk,
            names=", ".join(names),
            mode=game.mode,
            played_on=timezone.localdate(game.started_at),
        )
    for bar in apps.get_model("leaderboards", "Bar").objects.order_by("pk"):
        move(bar, kind="bar", player=bar.player, names=bar.player.user.username)


def recount(apps, schema_editor):
    """Leaves the games that were counted wrongly to the sweep."""
    Pending = apps.get_model("leaderboards", "Pending")
    games = apps.get_model("games", "Game").objects
    played = games.filter(started_at__isnull=False, finished_at__isnull=False)

    moves = apps.get_model("games", "Move").objects.filter(game=OuterRef("pk"))
    by_people = moves.filter(Q(entry__type="roll") | Q(entry__type="score"))
    nobody_threw = Q(rated=True) & ~Exists(by_people.exclude(entry__has_key="by"))
    seats = apps.get_model("games", "Seat").objects.filter(game=OuterRef("pk"))
    has_former_player = Exists(seats.filter(player=None, bot=""))
    voids = apps.get_model("rulings", "Ruling").objects.filter(lifted_at=None)
    is_void_daily = Q(mode="daily", pk__in=voids.values("game_key"))
    is_unfinished_daily = Q(mode="daily", status="abandoned")

    wrong = played.filter(nobody_threw | has_former_player | is_void_daily | is_unfinished_daily)
    pending = [Pending(game_id=pk) for pk in wrong.values_list("pk", flat=True)]
    Pending.objects.bulk_create(pending, ignore_conflicts=True, batch_size=500)
    played.filter(nobody_threw).update(rated=False)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_former_opponents"), ("daily", "0003_move_rulings")]

    operations = [migrations.RunPython(move_rulings), migrations.RunPython(recount)]
