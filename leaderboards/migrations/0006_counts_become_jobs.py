from django.apps.registry import Apps
from django.db import migrations


def make_jobs(apps: Apps, schema_editor: object) -> None:
    pending = apps.get_model("leaderboards", "Pending").objects.order_by("game__finished_at")
    job = apps.get_model("core", "Job")
    keys = pending.values_list("game", flat=True)
    job.objects.bulk_create([job(kind="count", key=key) for key in keys], ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0005_headcount"), ("core", "0001_initial")]

    operations = [migrations.RunPython(make_jobs), migrations.DeleteModel("Pending")]
