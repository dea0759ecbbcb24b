import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.models
import accounts.names


def fill_name_keys(apps, schema_editor):
    for user in apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias):
        user.save(update_fields=["name_key"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(
            name="user", options={"verbose_name": "member", "verbose_name_plural": "members"}
        ),
        migrations.AlterModelManagers(name="user", managers=[("objects", accounts.models.Members())]),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                max_length=20,
                unique=True,
                validators=[accounts.names.validate_member_name],
                verbose_name="name",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="name_key",
            field=accounts.models.NameKeyField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.RunPython(fill_name_keys, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="user",
            name="name_key",
            field=accounts.models.NameKeyField(editable=False, unique=True),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_key", models.TextField(unique=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
