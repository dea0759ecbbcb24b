from django.apps.registry import Apps
from django.db import migrations


def make_jobs(apps: Apps, schema_editor: object) -> None:
    """The worker then puts everyone who has played on the boards of means and streaks."""
    tallies = apps.get_model("leaderboards", "Tally").objects
    job = apps.get_model("core", "Job")
    players = tallies.order_by("player").values_list("player", flat=True).distinct()
    jobs = [job(kind="recent", key=str(player)) for player in players]
    job.objects.bulk_create(jobs, ignore_conflicts=True, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0011_five_games_establish_a_rating"), ("core", "0001_initial")]

    operations = [migrations.RunPython(make_jobs, migrations.RunPython.noop)]
