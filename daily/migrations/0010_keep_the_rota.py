"""A site that is running keeps the rota that it had. A new one has no rows, and so the new rota."""

from django.db import migrations

RELEASED_ROTA = (
    "classic", "scandinavian", "forced-classic", "classic", "forced-scandinavian", "maxi", "scandinavian",
)


def keep_the_rota(apps, schema_editor):
    challenges, RotaDay = apps.get_model("daily", "Challenge").objects, apps.get_model("daily", "RotaDay")
    if not (challenges.exists() or apps.get_model("accounts", "Player").objects.exists()):
        return
    for weekday, key in enumerate(RELEASED_ROTA):
        RotaDay.objects.create(weekday=weekday, rules_key=key)
        plain = challenges.filter(rules_key=key, title="", message="", target=None)
        plain.filter(date__iso_week_day=weekday + 1).update(is_by_rota=True)


class Migration(migrations.Migration):
    dependencies = [("daily", "0009_twists_sprints_and_rota")]

    operations = [migrations.RunPython(keep_the_rota, migrations.RunPython.noop)]
