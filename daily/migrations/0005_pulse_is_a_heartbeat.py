from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("core", "0002_keep_heartbeats"), ("daily", "0004_drop_own_rulings")]

    operations = [
        migrations.DeleteModel(name="Pulse"),
        migrations.CreateModel(
            name="Pulse",
            fields=[],
            options={
                "verbose_name": "Site status",
                "verbose_name_plural": "Site status",
                "proxy": True,
                "default_permissions": ("view",),
            },
            bases=("core.heartbeat",),
        ),
    ]
