import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0003_language'),
        ('games', '0001_initial'),
        ('leaderboards', '0001_initial'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='encounter',
            name='opponent_is_person_or_bot',
        ),
        migrations.AlterField(
            model_name='encounter',
            name='opponent',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='accounts.player'),
        ),
        migrations.AlterField(
            model_name='result',
            name='unranked',
            field=models.CharField(blank=True, choices=[('void', 'Voided'), ('given_up', 'Given up'), ('day_closed', 'The day closed first'), ('unfinished', 'Not finished'), ('one_device', 'Around one device'), ('shared_dice', 'Shared dice'), ('assisted', 'Assisted'), ('stand_in', 'A bot played a turn')], max_length=16, verbose_name='unranked'),
        ),
        migrations.AddConstraint(
            model_name='encounter',
            constraint=models.CheckConstraint(condition=models.Q(('opponent__isnull', True), ('level', ''), _connector='OR'), name='opponent_is_not_both_person_and_bot'),
        ),
    ]
