from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scorepad", "0002_mending")]

    operations = [
        migrations.AddField("scorepad", "house", models.TextField(blank=True, default="")),
        migrations.AddField("scorepad", "results", models.JSONField(null=True)),
        migrations.AddField("scorepad", "finished_at", models.DateTimeField(null=True)),
    ]
