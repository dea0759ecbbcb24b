from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0007_move_to_rounds")]

    operations = [
        migrations.DeleteModel(name="Attempt"),
        # Under the same name, so that permissions and log entries keep their content type.
        migrations.CreateModel(
            name="Attempt",
            fields=[],
            options={
                "verbose_name": "attempt",
                "verbose_name_plural": "attempts",
                "permissions": [("void_attempt", "Can void and restore attempts")],
                "proxy": True,
                "default_permissions": ("view",),
            },
            bases=("rounds.attempt",),
        ),
        migrations.RemoveConstraint(model_name="challenge", name="opened_day_has_secret_and_close"),
        migrations.RemoveIndex(model_name="challenge", name="to_settle"),
        migrations.RemoveField(model_name="challenge", name="secret"),
        migrations.RemoveField(model_name="challenge", name="closes_at"),
        migrations.RemoveField(model_name="challenge", name="is_begun"),
        migrations.RemoveField(model_name="challenge", name="is_settled"),
        migrations.RemoveField(model_name="challenge", name="perfect_total"),
    ]
