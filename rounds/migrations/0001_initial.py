import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import core.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0002_names"),
        ("games", "0004_setups_and_rounds"),
        ("rulings", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game_key", models.CharField(default=core.ids.new_id, editable=False, max_length=16)),
                ("plays_as", models.CharField(choices=[("ranked", "Member"), ("guest", "Guest"), ("unranked", "Member, unranked"), ("spare", "Second attempt, made as a guest")], max_length=16, verbose_name="plays as")),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="began")),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                ("total", models.PositiveSmallIntegerField(null=True, verbose_name="score")),
                ("turn_losses", models.JSONField(editable=False, null=True)),
                ("poor_turns", models.PositiveSmallIntegerField(default=0)),
                ("paid_off_turns", models.PositiveSmallIntegerField(default=0)),
                ("windfall", models.FloatField(default=0)),
                ("is_flagged", models.BooleanField(default=False, verbose_name="flagged")),
                ("game", models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="attempt", to="games.game")),
                ("last_bar", models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rulings.ruling")),
                ("player", models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="attempts", to="accounts.player")),
                ("round", models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="attempts", to="games.round")),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["round", "-total", "ended_at"], name="round_board"),
                    models.Index(condition=models.Q(("ended_at__isnull", True)), fields=["game"], name="under_way"),
                ],
                "constraints": [
                    models.UniqueConstraint(condition=models.Q(("plays_as", "spare"), _negated=True), fields=("player", "round"), name="one_attempt_a_round"),
                    models.CheckConstraint(condition=models.Q(("total__isnull", True), ("ended_at__isnull", False), _connector="OR"), name="attempt_with_score_has_ended"),
                ],
            },
        ),
    ]
