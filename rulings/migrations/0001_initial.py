import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('accounts', '0003_language'),
    ]

    operations = [
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('void', 'Voided'), ('bar', 'Barred')], max_length=8, verbose_name='kind')),
                ('names', models.TextField(blank=True)),
                ('game_key', models.CharField(blank=True, db_index=True, max_length=16)),
                ('mode', models.CharField(blank=True, choices=[('solo', 'Alone'), ('bots', 'Against bots'), ('local', 'Around one device'), ('online', 'Online with friends'), ('quick', 'Quick match'), ('daily', 'The Daily'), ('archive', 'A past Daily')], max_length=16)),
                ('played_on', models.DateField(null=True)),
                ('reason', models.CharField(max_length=300, verbose_name='reason')),
                ('made_by', models.CharField(blank=True, max_length=150, verbose_name='by')),
                ('made_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='when')),
                ('lift_reason', models.CharField(blank=True, max_length=300)),
                ('lifted_by', models.CharField(blank=True, max_length=150)),
                ('lifted_at', models.DateTimeField(null=True)),
                ('former_number', models.PositiveIntegerField(null=True)),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='bars', to='accounts.player')),
            ],
            options={
                'verbose_name': 'ruling',
                'verbose_name_plural': 'Rulings',
                'ordering': ['-made_at', '-pk'],
                'permissions': [('impose_void', 'Can void games'), ('lift_void', 'Can lift voids'), ('impose_bar', 'Can bar members'), ('lift_bar', 'Can lift bars')],
                'default_permissions': ('view',),
                'constraints': [models.CheckConstraint(condition=models.Q(('reason', ''), _negated=True), name='ruling_gives_a_reason'), models.CheckConstraint(condition=models.Q(models.Q(('game_key', ''), ('kind', 'bar')), models.Q(('kind', 'void'), ('player__isnull', True), models.Q(('game_key', ''), _negated=True)), _connector='OR'), name='ruling_is_on_a_game_or_a_member'), models.UniqueConstraint(condition=models.Q(('former_number', None), ('kind', 'void'), ('lifted_at', None)), fields=('game_key',), name='one_void_in_force'), models.UniqueConstraint(condition=models.Q(('lifted_at', None)), fields=('player',), name='one_bar_in_force')],
            },
        ),
    ]
