import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('accounts', '0003_guests_and_avatars'),
    ]

    operations = [
        migrations.CreateModel(
            name='LastOutage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ended_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Quitter',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('strikes', models.PositiveSmallIntegerField(default=0)),
                ('offence', models.CharField(choices=[('no_show', 'No Show'), ('resigned', 'Resigned'), ('timeout', 'Timeout')], max_length=10)),
                ('struck_at', models.DateTimeField()),
                ('warned', models.BooleanField(default=False)),
                ('kept_out_until', models.DateTimeField(null=True)),
            ],
        ),
    ]
