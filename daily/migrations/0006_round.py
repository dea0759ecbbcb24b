import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("daily", "0005_pulse_is_a_heartbeat"), ("games", "0004_setups_and_rounds")]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="round",
            field=models.OneToOneField(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="games.round",
            ),
        ),
    ]
