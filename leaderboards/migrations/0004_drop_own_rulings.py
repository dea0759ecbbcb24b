from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0003_move_rulings_and_recount")]

    operations = [migrations.DeleteModel(name="Bar"), migrations.DeleteModel(name="Void")]
