"""Django's settings, from the environment. docs/settings.md lists every variable."""

from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from basra_site.config.accounts import *  # noqa: F403
from basra_site.server.site_mark import site_mark
from basra_site.server.static_files import fingerprint

from .config import environment
from .web import limits

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.switch("BASRA_DEBUG", default=False)
RATE_LIMITS = environment.switch("BASRA_RATE_LIMITS", default=True)
AUTO_ANALYSIS = environment.switch("BASRA_AUTO_ANALYSIS", default=True)
# Scales the pauses of bots, owed cards and round scores. Tests set 0.
TEMPO = environment.number("BASRA_TEMPO", default=1, lowest=0, highest=10)
CONTACT = environment.contact()
# For the daily deal, the evening cup, and players whose own rules cannot be guessed.
SITE_PRESET = environment.preset("BASRA_PRESET")
CUP_TIME = environment.hour("BASRA_CUP_TIME", default="21:00")

_public = environment.public_url()
PUBLIC_URL = f"{_public.scheme}://{_public.netloc}" if _public else ""
# web/hosts.py narrows "*" to this machine and its local network.
ALLOWED_HOSTS = [split_domain_port(_public.netloc)[0], "localhost", "127.0.0.1", "[::1]"] if _public else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if _public else []
TRUSTED_PROXIES = environment.networks("BASRA_TRUSTED_PROXIES")
BEHIND_TLS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_TLS
SECURE_SSL_HOST = _public.netloc if _public else None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_TLS else 0
# These ask for HSTS on every subdomain and in browsers' preload lists, which would bind a club's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = limits.BODY_BYTES

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SITE_MARK = site_mark(SECRET_KEY, DATABASES["default"]["NAME"])

BACKUP_DIR = environment.path("BASRA_BACKUP_DIR", default=DATA_DIR / "backups")
BACKUP_REMOTE = environment.rclone_remote("BASRA_BACKUP_REMOTE")
DAILY_BACKUPS = environment.switch("BASRA_DAILY_BACKUPS", default=True)

REDIS_URL = environment.redis_url()
# A cache that is full drops entries, and with them the counts of the rate limits.
CACHES: dict[str, Any] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 200_000}},
    # For `{% cache %}`, which saves 7% of a table's page. Each process has its own, so nothing outlives an upgrade.
    "template_fragments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "fragments"},
}
if REDIS_URL:
    CACHES["default"].update(
        BACKEND="basra_site.web.cache.SharedCache", LOCATION=REDIS_URL, KEY_PREFIX=f"basra-{SITE_MARK}"
    )

INSTALLED_APPS = [
    "daphne",
    "basra_site",
    "accounts",
    "games",
    # A feature comes after those that it needs. Their parts of a page are shown in this order.
    "games.features.notices",
    "games.features.social",
    "games.features.clubs",
    "games.features.daily",
    "games.features.tournaments",
    "games.features.pad",
    "games.features.learn",
    "games.features.moderation",
    "games.features.farming",
    "games.features.quitters",
    "games.features.api",
    "games.features.operations",
    "games.features.metrics",
    "allauth",
    "allauth.account",
    "basra_site.web.admin_app.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.languages.LanguageMiddleware",
    "basra_site.web.hosts.OwnHostMiddleware",
    "basra_site.web.errors.ErrorPageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "basra_site.web.middleware.SocketPolicyMiddleware",
    "basra_site.web.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.middleware.SignedInMiddleware",
    "accounts.middleware.AccountLanguageMiddleware",
    "accounts.devices.KnownDeviceMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "basra_site.web.middleware.WholePageMiddleware",
    "games.views.common.refusals.RefusalMiddleware",
    "games.views.common.slots.PageRequestedMiddleware",
]

ROOT_URLCONF = "basra_site.urls"
ASGI_APPLICATION = "basra_site.asgi.application"

FORM_RENDERER = "basra_site.web.widgets.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.preferences.context",
                "games.views.common.live_match.context",
                "games.views.common.your_game.context",
                "games.views.common.slots.context",
            ],
            "builtins": [
                "basra_site.server.patches.csrf_token",
                "basra_site.web.bundles.tags",
                "basra_site.web.stale",
                "games.views.common.slots",
            ],
        },
    },
    {
        "NAME": "frames",
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates" / "frames", ASSETS_DIR / "templates"],
        "OPTIONS": {"environment": "games.views.common.rendering.environment"},
    },
]

LANGUAGE_CODE = "en"
LANGUAGES = [("ar", "العربية"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"
# For the admin in Arabic, which has no such format in Django and would get the month first.
DATETIME_FORMAT = "j F Y، H:i"
# Where days and months turn. Everything is stored in UTC.
SITE_ZONE = environment.time_zone("BASRA_TIME_ZONE")

STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Any change to a static file changes every address, so browsers may keep them for ever.
STATIC_VERSION = fingerprint(ASSETS_DIR / "static")
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "basra_site.server.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "basra_site.server.backups": {"level": "INFO"},
        "games": {"level": "INFO"},
        # It writes lines every second of an outage, which we report once.
        "psycopg": {"level": "ERROR"},
    },
}
