from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0009_give_portraits'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='brisk',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='user',
            name='speech',
            field=models.CharField(blank=True, choices=[('egyptian', 'Egyptian'), ('levantine', 'Levantine')], db_default='', default='', max_length=16),
        ),
    ]
