from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0002_keep_heartbeats")]

    operations = [migrations.AlterField("job", "key", models.CharField(max_length=640))]
