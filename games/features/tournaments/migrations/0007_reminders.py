from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('clubs', '0005_namesakes'),
        ('tournaments', '0006_names_only'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='tournament',
            name='reminded',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name='entrant',
            name='regular',
            field=models.CharField(blank=True, db_default='', default='', max_length=16),
        ),
        migrations.AddIndex(
            model_name='tournament',
            index=models.Index(fields=['status', 'starts_at'], name='tournament_starts'),
        ),
    ]
