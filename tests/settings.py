"""The site's settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="basra-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["BASRA_DATA_DIR"] = _scratch
for _name in ("DEBUG", "EMAIL_URL", "PUBLIC_URL", "RATE_LIMITS", "SECRET_KEY", "TEMPO", "TRUSTED_PROXIES"):
    os.environ.pop(f"BASRA_{_name}", None)
os.environ.pop("BASRA_AUTO_ANALYSIS", None)
for _name in (
    "BASRA_BACKUP_DIR",
    "BASRA_BACKUP_REMOTE",
    "BASRA_CONTACT",
    "BASRA_DAILY_BACKUPS",
    "BASRA_METRICS_PORTS",
    "BASRA_PRESET",
    "BASRA_PUSH_SERVICES",
    "BASRA_TIME_ZONE",
    "REDIS_URL",
):
    os.environ.pop(_name, None)
# Or what a test finds would depend on the hour at which it runs.
os.environ["BASRA_CUP_TIME"] = "off"
# `python -m tests.cluster` sets this, to run the same tests on PostgreSQL. A benchmark that a test starts
# brings its own database.
os.environ["DATABASE_URL"] = "" if "PYTEST_CURRENT_TEST" in os.environ else os.environ.get("BASRA_TEST_POSTGRES", "")

from basra_site.settings import *  # noqa: E402, F403
from basra_site.settings import DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL"):
    # A file, as in production, so that tests on several threads share one database.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
