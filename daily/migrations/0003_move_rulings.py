"""Alone in its transaction, since PostgreSQL won't alter a table whose rows have just changed."""

from django.db import migrations
from django.db.models import F

from games.models import new_game_id


def give_game_keys(apps, schema_editor):
    attempts = apps.get_model("daily", "Attempt").objects
    attempts.filter(game__isnull=False).update(game_key=F("game"))
    for pk in list(attempts.filter(game__isnull=True).values_list("pk", flat=True)):
        attempts.filter(pk=pk).update(game_key=new_game_id())


def move_log(apps, schema_editor):
    """The log had a row for each void and one for each restoring, which take turns."""
    Ruling = apps.get_model("rulings", "Ruling")
    log = apps.get_model("daily", "Ruling").objects.order_by("pk")
    for act in log.select_related("attempt__challenge", "attempt__player__user"):
        attempt, player = act.attempt, act.attempt.player
        if not act.voids:
            Ruling.objects.filter(
                game_key=attempt.game_key, lifted_at=None, former_number=None
            ).update(lift_reason=act.reason, lifted_by=act.editor, lifted_at=act.made_at)
            continue
        name = player and (player.user.username if player.user else player.guest_name)
        Ruling.objects.create(
            kind="void",
            names=name or (f"Guest {player.pk}" if player else ""),
            game_key=attempt.game_key,
            mode="daily",
            played_on=attempt.challenge.date,
            reason=act.reason,
            made_by=act.editor,
            made_at=act.made_at,
        )


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_game_key_and_last_bar")]

    operations = [migrations.RunPython(give_game_keys), migrations.RunPython(move_log)]
