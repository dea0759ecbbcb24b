from django.db import migrations


def keep_heartbeats(apps, schema_editor):
    """Running clocks get back the time from the web's last heartbeat, so the upgrade's too."""
    seen = [("web", row.at) for row in apps.get_model("games", "Heartbeat").objects.all()]
    for row in apps.get_model("daily", "Pulse").objects.all():
        seen += [("worker", row.worker_at), ("beat", row.beat_at)]
    heartbeats = apps.get_model("core", "Heartbeat").objects
    for process, at in seen:
        if at:
            heartbeats.update_or_create(process=process, defaults={"at": at})


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
        ("daily", "0004_drop_own_rulings"),
        ("games", "0003_translated_headings"),
    ]

    operations = [migrations.RunPython(keep_heartbeats)]
