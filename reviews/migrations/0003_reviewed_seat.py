"""Only the class is renamed: backups know the table by its name."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("reviews", "0002_judge_gambles_anew")]

    operations = [
        migrations.AlterModelTable("Performance", "reviews_performance"),
        migrations.RenameModel("Performance", "ReviewedSeat"),
    ]
