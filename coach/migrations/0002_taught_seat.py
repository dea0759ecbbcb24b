from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("coach", "0001_initial")]

    operations = [migrations.RenameModel("Pupil", "TaughtSeat")]
