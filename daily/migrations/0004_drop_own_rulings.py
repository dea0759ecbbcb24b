from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0003_move_rulings")]

    operations = [
        migrations.DeleteModel(name="Ruling"),
        migrations.RemoveField(model_name="attempt", name="is_void"),
    ]
