"""The site's settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="basra-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["BASRA_DATA_DIR"] = _scratch
for _name in ("DATABASE_URL", "REDIS_URL", "BASRA_PUBLIC_URL", "BASRA_RATE_LIMITS", "BASRA_TEMPO"):
    os.environ.pop(_name, None)

from basra_site.settings import *  # noqa: E402, F403
from basra_site.settings import DATABASES  # noqa: E402

# A file, as in production, so that tests on several threads share one database.
DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
