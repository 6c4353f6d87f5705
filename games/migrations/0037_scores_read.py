from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0036_history_index'),
    ]

    operations = [
        migrations.AddField(
            model_name='seat',
            name='scores_read',
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
    ]
