from django.db import migrations

NAMES = {
    "view_ruling": "Can view ruling",
    "impose_void": "Can void games",
    "lift_void": "Can lift voids",
    "impose_bar": "Can bar members",
    "lift_bar": "Can lift bars",
}
FORMER_MODELS = [("daily", "ruling"), ("leaderboards", "void"), ("leaderboards", "bar")]
SUCCESSORS = {
    "add_void": "impose_void",
    "delete_void": "lift_void",
    "add_bar": "impose_bar",
    "delete_bar": "lift_bar",
}


def move_permissions(apps, schema_editor):
    """Whoever could do something with a ruling still can, and may read the log."""
    Permission = apps.get_model("auth", "Permission")
    types = apps.get_model("contenttypes", "ContentType").objects
    for app_label, model in FORMER_MODELS:
        former = Permission.objects.filter(
            content_type__app_label=app_label, content_type__model=model
        )
        for old in former:
            # Django makes these only after the last migration.
            ruling, _ = types.get_or_create(app_label="rulings", model="ruling")
            for codename in {"view_ruling", SUCCESSORS.get(old.codename, "view_ruling")}:
                new, _ = Permission.objects.get_or_create(
                    content_type=ruling, codename=codename, defaults={"name": NAMES[codename]}
                )
                new.group_set.add(*old.group_set.all())
                new.user_set.add(*old.user_set.all())
        former.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("rulings", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(move_permissions)]
