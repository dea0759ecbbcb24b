"""Only the class is renamed: backups know the table by its name."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0004_drop_own_rulings")]

    operations = [
        migrations.AlterModelTable("Rung", "leaderboards_rung"),
        migrations.RenameModel("Rung", "Headcount"),
    ]
