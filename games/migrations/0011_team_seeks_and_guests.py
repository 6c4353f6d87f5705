from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0010_one_record_a_bot'),
    ]

    operations = [
        migrations.AddField(
            model_name='seek',
            name='teams',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name='match',
            name='unrated_because',
            field=models.CharField(blank=True, choices=[('luck', 'Luck'), ('no_clock', 'No Clock'), ('bots', 'Bots'), ('barred', 'Barred'), ('guest', 'Guest'), ('pair_limit', 'Pair Limit')], max_length=12),
        ),
    ]
