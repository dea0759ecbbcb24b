from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0004_setups_and_rounds")]

    # A Daily's games had their day's close, which `daily` moves to the day's round.
    operations = [migrations.RemoveField(model_name="game", name="closes_at")]
