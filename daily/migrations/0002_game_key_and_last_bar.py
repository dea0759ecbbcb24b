import django.db.models.deletion
from django.db import migrations, models

import games.models


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial"), ("rulings", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="game_key",
            field=models.CharField(default=games.models.new_game_id, editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name="attempt",
            name="last_bar",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="rulings.ruling",
            ),
        ),
    ]
