import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def note_invitees(apps, schema_editor):
    """Invitations that are still open stay good. Whoever has left a club or been removed loses their seat."""
    invitee, members = apps.get_model("clubs", "Invitee"), apps.get_model("clubs", "Member").objects
    seats = apps.get_model("games", "Seat").objects.filter(invited=True, match__status="waiting", match__origin="club")
    for table in apps.get_model("clubs", "ClubMatch").objects.filter(match__in=seats.values("match")):
        inside = members.filter(club=table.club_id, role__in=("organiser", "member")).values("user")
        for seat in seats.filter(match=table.match_id).exclude(user__in=inside).exclude(match__host=None):
            invitee.objects.create(match_id=table.match_id, user_id=seat.user_id, host_id=seat.match.host_id)


class Migration(migrations.Migration):

    dependencies = [
        ('clubs', '0002_follow_the_setting'),
        ('games', '0019_copy_seat_presets'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Invitee',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('host', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.match')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('match', 'user'), name='invited_to_a_table_once')],
            },
        ),
        migrations.RunPython(note_invitees, migrations.RunPython.noop),
    ]
