"""Notes whose each session is and takes the names out of them all, and notes earlier names from the admin's log.

The sessions of deleted accounts go. Their names are noted, and the site then erases them wherever they are mentioned.
"""

from django.core import signing
from django.db import migrations
from django.utils import timezone

SALT = "django.contrib.sessions.SessionStore"
METHODS = "account_authentication_methods"
BATCH = 500


def read_sessions(apps, schema_editor):
    Session, User = apps.get_model("sessions", "Session"), apps.get_model("accounts", "User")
    SessionOwner, EarlierName = apps.get_model("accounts", "SessionOwner"), apps.get_model("accounts", "EarlierName")
    deleted = set(User.objects.exclude(deleted_at=None).values_list("pk", flat=True))
    keys, now = list(Session.objects.values_list("pk", flat=True)), timezone.now()
    for start in range(0, len(keys), BATCH):
        names, owners, changed, ended = [], [], [], []
        for session in Session.objects.filter(pk__in=keys[start : start + BATCH]):
            try:
                data = signing.loads(session.session_data, salt=SALT)
            except signing.BadSignature:
                # It was written under another secret key, which the operator may yet put back.
                continue
            user_id = int(data.get("_auth_user_id") or data.get(f"{METHODS}_user") or 0)
            if user_id in deleted:
                typed = [one.get(key) for one in data.get(METHODS, ()) for key in ("username", "email")]
                names += [EarlierName(user_id=user_id, name=name) for name in typed if name]
            if user_id in deleted or session.expire_date < now:
                ended.append(session.pk)
                continue
            if "_auth_user_id" in data:
                owners.append(SessionOwner(session_id=session.pk, user_id=user_id))
            if METHODS in data:
                kept = {key: value for key, value in data.items() if not key.startswith(METHODS)}
                session.session_data = signing.dumps(kept, salt=SALT, compress=True)
                changed.append(session)
        EarlierName.objects.bulk_create(names, ignore_conflicts=True)
        SessionOwner.objects.bulk_create(owners, ignore_conflicts=True)
        Session.objects.bulk_update(changed, ["session_data"])
        Session.objects.filter(pk__in=ended).delete()


def read_admin_log(apps, schema_editor):
    User, EarlierName = apps.get_model("accounts", "User"), apps.get_model("accounts", "EarlierName")
    logged = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__app_label="accounts", content_type__model="user"
    )
    for user_id, name in set(logged.exclude(object_repr__contains=".").values_list("object_id", "object_repr")):
        if User.objects.filter(pk=user_id).exclude(username=name).exists():
            EarlierName.objects.get_or_create(user_id=user_id, name=name)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_earlier_names_and_session_owners"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.RunPython(read_sessions, migrations.RunPython.noop),
        migrations.RunPython(read_admin_log, migrations.RunPython.noop),
    ]
