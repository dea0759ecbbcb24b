import django.db.models.deletion
from django.db import migrations, models

import games.fields
import games.models

_CASUAL = ["coach", "extra_roll", "play_again", "take_back"]
# What each mode meant when games had no setup. Later presets must not change these games.
_MODES = {
    "solo": ("alone", "salted", ["boards", *_CASUAL]),
    "bots": ("bots", "salted", ["boards", *_CASUAL]),
    "local": ("one_device", "salted", _CASUAL),
    "online": ("friends", "salted", ["boards", "play_again", "reclaim"]),
    "quick": ("strangers", "salted", ["boards", "play_again", "rating"]),
    "daily": ("alone", "shared", ["take_back"]),
    "archive": ("alone", "shared", ["after_close", "coach", "take_back"]),
}


def write_setups(apps, schema_editor):
    games = apps.get_model("games", "Game").objects
    for rules, mode in list(games.values_list("rules_key", "mode").distinct()):
        company, dice, allowed = _MODES[mode]
        setup = {"rules": rules, "dice": dice, "allowed": allowed, "company": company}
        games.filter(rules_key=rules, mode=mode).update(setup=setup)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_translated_headings")]

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret", models.CharField(default=games.models.new_secret, editable=False, max_length=64, unique=True)),
                ("closes_at", models.DateTimeField()),
                ("setup", games.fields.SetupField(editable=False)),
                ("perfect_total", models.PositiveSmallIntegerField(editable=False, null=True)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="round",
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="games", to="games.round"),
        ),
        migrations.AddField(
            model_name="game",
            name="setup",
            field=games.fields.SetupField(default=dict, editable=False),
            preserve_default=False,
        ),
        migrations.RunPython(write_setups, migrations.RunPython.noop),
    ]
