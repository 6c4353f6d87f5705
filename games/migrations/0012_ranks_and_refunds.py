import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0011_team_seeks_and_guests'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='ClosedMonth',
            fields=[
                ('month', models.DateField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name='MonthResult',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('month', models.DateField()),
                ('gain', models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name='RatingRefund',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pool', models.CharField(choices=[('duel', 'Duel'), ('partners', 'Partners'), ('table', 'Table')], max_length=10)),
                ('matches_before', models.PositiveIntegerField()),
                ('voided_before', models.PositiveIntegerField(db_default=0, default=0)),
                ('before', models.FloatField()),
                ('after', models.FloatField()),
                ('created_at', models.DateTimeField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name='rating',
            name='board_all_time',
        ),
        migrations.RemoveIndex(
            model_name='rating',
            name='board_this_month',
        ),
        migrations.AddField(
            model_name='match',
            name='public_if_rated',
            field=models.BooleanField(db_default=False, default=True),
        ),
        migrations.AddField(
            model_name='match',
            name='voided_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='rating',
            name='companions',
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name='rating',
            name='exempt',
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name='rating',
            name='exempt_month',
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name='rating',
            name='held_back',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='rating',
            name='held_back_in_month',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='rating',
            name='independents',
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name='rating',
            name='peak',
            field=models.FloatField(db_default=1500.0, default=1500.0),
        ),
        migrations.AddField(
            model_name='rating',
            name='recent',
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name='rating',
            name='voided',
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='voided_before',
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name='rating',
            index=models.Index(condition=models.Q(('hidden', False)), fields=['pool', 'provisional', 'held_back', '-value', 'id', 'last_played_at', 'hidden'], name='board_all_time'),
        ),
        migrations.AddIndex(
            model_name='rating',
            index=models.Index(condition=models.Q(('hidden', False)), fields=['pool', 'month', 'held_back_in_month', '-month_gain', 'id', 'hidden'], name='board_this_month'),
        ),
        migrations.AddField(
            model_name='monthresult',
            name='rating',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.rating'),
        ),
        migrations.AddField(
            model_name='ratingrefund',
            name='match',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='rating_refunds', to='games.match'),
        ),
        migrations.AddField(
            model_name='ratingrefund',
            name='user',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='rating_refunds', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddIndex(
            model_name='monthresult',
            index=models.Index(fields=['month'], name='results_of_a_month'),
        ),
        migrations.AddConstraint(
            model_name='monthresult',
            constraint=models.UniqueConstraint(fields=('rating', 'month'), name='one_result_a_month'),
        ),
        migrations.AddConstraint(
            model_name='ratingrefund',
            constraint=models.UniqueConstraint(fields=('match', 'user'), name='one_refund_a_match'),
        ),
        migrations.AddConstraint(
            model_name='ratingrefund',
            constraint=models.UniqueConstraint(fields=('user', 'pool', 'voided_before'), name='refunds_in_order'),
        ),
    ]
