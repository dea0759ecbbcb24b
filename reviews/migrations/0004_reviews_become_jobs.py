"""A review that was pending had a row of format 0. Now it has a job, and no row."""

from django.apps.registry import Apps
from django.db import migrations


def make_jobs(apps: Apps, schema_editor: object) -> None:
    pending = apps.get_model("reviews", "StoredReview").objects.filter(format=0)
    job = apps.get_model("core", "Job")
    keys = pending.order_by("game__finished_at").values_list("game", flat=True)
    job.objects.bulk_create([job(kind="review", key=key) for key in keys], ignore_conflicts=True)
    pending.delete()


class Migration(migrations.Migration):
    dependencies = [("reviews", "0003_reviewed_seat"), ("core", "0001_initial")]

    operations = [migrations.RunPython(make_jobs)]
