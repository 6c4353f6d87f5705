from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0002_name_shape_and_session_epoch'),
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='avatar',
            field=models.CharField(blank=True, db_default='', default='', max_length=16),
        ),
        migrations.AddField(
            model_name='user',
            name='guest_name',
            field=models.CharField(blank=True, db_default='', default='', max_length=30, verbose_name="guest's name"),
        ),
        migrations.AddIndex(
            model_name='user',
            index=models.Index(condition=models.Q(('guest_name', ''), _negated=True), fields=['date_joined'], name='guests_by_age'),
        ),
    ]
