"""Ratings that were provisional under ten matches are established under five."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count

ESTABLISHED, PROVISIONAL = "ratings", "ratings:provisional"


def establish(apps: Apps, schema_editor: object) -> None:
    standings, heads, seats = (
        apps.get_model("leaderboards", name).objects
        for name in ("Standing", "Headcount", "RatedSeat")
    )
    experienced = seats.filter(matches__gte=5).values("player")
    standings.filter(board=PROVISIONAL, player__in=experienced).update(board=ESTABLISHED)
    both = {"board__in": [ESTABLISHED, PROVISIONAL]}
    heads.filter(**both).delete()
    counts = standings.filter(**both, listed=True).values("board", "value")
    heads.bulk_create(heads.model(**row) for row in counts.annotate(players=Count("pk")))


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0010_champion")]

    operations = [migrations.RunPython(establish, migrations.RunPython.noop)]
