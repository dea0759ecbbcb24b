"""Format 2 calls fewer mistakes gambles, and is otherwise format 1."""

from itertools import islice

from django.apps.registry import Apps
from django.db import migrations

PENDING = 0
BATCH = 500


def order_anew(apps: Apps, schema_editor: object) -> None:
    """The worker takes up the pending reviews, and rewrites the profile's figures with them."""
    stored = apps.get_model("reviews", "StoredReview").objects
    rows = stored.filter(format=1).values_list("pk", "facts").iterator()
    doubtful = iter([pk for pk, facts in rows if any(row[-1] for row in facts["verdicts"])])
    while batch := list(islice(doubtful, BATCH)):
        stored.filter(pk__in=batch).update(format=PENDING)
    stored.filter(format=1).update(format=2)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]

    operations = [migrations.RunPython(order_anew, migrations.RunPython.noop)]
