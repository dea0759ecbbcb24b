"""Alone in its transaction, since PostgreSQL won't alter a table whose rows have just changed."""

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import OuterRef, Subquery

_DAILY = {"dice": "shared", "allowed": ["take_back"], "company": "alone"}
_KEPT_COLUMNS = (
    "id, player_id, game_id, game_key, last_bar_id, started_at, ended_at, total, "
    "turn_losses, poor_turns, paid_off_turns, windfall, is_flagged"
)


def make_rounds(apps, schema_editor):
    """One for each day that has opened. Its games are those that have its secret."""
    Round = apps.get_model("games", "Round")
    opened = apps.get_model("daily", "Challenge").objects.filter(secret__isnull=False)
    Round.objects.bulk_create(
        [
            Round(
                secret=day.secret,
                closes_at=day.closes_at,
                perfect_total=day.perfect_total,
                setup={"rules": day.rules_key, **_DAILY},
            )
            for day in opened.order_by("date")
        ],
        batch_size=500,
    )
    same_secret = Subquery(Round.objects.filter(secret=OuterRef("secret")).values("pk"))
    opened.update(round=same_secret)
    games = apps.get_model("games", "Game").objects
    games.filter(mode__in=["daily", "archive"]).update(round=same_secret)


def move_attempts(apps, schema_editor):
    """They keep their ids, which the admin's addresses and its log name."""
    schema_editor.execute(
        f"INSERT INTO rounds_attempt ({_KEPT_COLUMNS}, plays_as, round_id) "
        f"SELECT {_KEPT_COLUMNS}, entry, "
        "(SELECT round_id FROM daily_challenge WHERE daily_challenge.id = challenge_id) "
        "FROM daily_attempt"
    )
    Attempt = apps.get_model("rounds", "Attempt")
    for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), [Attempt]):
        schema_editor.execute(statement)


def order_assessments(apps, schema_editor):
    Job = apps.get_model("core", "Job")
    waiting = apps.get_model("rounds", "Attempt").objects.filter(
        total__isnull=False, turn_losses__isnull=True, game__isnull=False
    )
    keys = waiting.order_by("ended_at").values_list("game", flat=True)
    jobs = [Job(kind="assess", key=key) for key in keys]
    Job.objects.bulk_create(jobs, ignore_conflicts=True, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial"), ("daily", "0006_round"), ("rounds", "0001_initial")]

    operations = [
        migrations.RunPython(make_rounds),
        migrations.RunPython(move_attempts),
        migrations.RunPython(order_assessments),
    ]
