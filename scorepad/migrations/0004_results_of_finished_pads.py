from django.db import migrations

from yatzy.pad import Entry, Pad
from yatzy.rules import RULES


def add_results(apps, schema_editor):
    pads = apps.get_model("scorepad", "ScorePad").objects
    for pk in list(pads.filter(rules_key__in=RULES).values_list("pk", flat=True)):
        row = pads.get(pk=pk)
        pad = Pad(
            RULES[row.rules_key],
            len(row.names),
            tuple(Entry(**entry) for entry in row.entries),
            leavers=frozenset(row.turns.get("leavers", ())),
        )
        if pad.entries and pad.is_finished:
            results = [
                (sheet.total, place, pad.left_early(player))
                for player, (sheet, place) in enumerate(zip(pad.sheets, pad.places))
            ]
            pads.filter(pk=pk).update(results=results, finished_at=row.changed_at)


class Migration(migrations.Migration):
    dependencies = [("scorepad", "0003_house_and_results")]

    operations = [migrations.RunPython(add_results, migrations.RunPython.noop)]
