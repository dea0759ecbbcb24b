from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_close_is_the_rounds'),
        ('core', '0002_keep_heartbeats'),
    ]

    operations = [
        migrations.DeleteModel(
            name='Heartbeat',
        ),
    ]
