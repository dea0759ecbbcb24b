"""Apps, storage, security and language."""

import django_stubs_ext
from csp.constants import NONE, SELF

from yatzy_site import environment, variables
from yatzy_site.environment import ASSETS_DIR

# Lets generic classes such as ModelForm[Player] be subscripted at run time.
django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_dir()
TABLES_DIR = variables.path("YATZY_TABLES_DIR")
SOLVED_DIR = DATA_DIR / "solved"
SOLVED_BYTES = round(variables.positive_number("YATZY_SOLVED_GB", 1.0) * 1e9)
BOT_STEP_SECONDS = variables.positive_number("YATZY_BOT_STEP_SECONDS", 1.0)
MAKES_PUZZLES = variables.flag("YATZY_MAKE_PUZZLES", default=True)

DEBUG = variables.flag("YATZY_DEBUG", default=False)
SECRET_KEY, *SECRET_KEY_FALLBACKS = environment.secret_keys(DATA_DIR)

INSTALLED_APPS = [
    "yatzy_site",
    "pages",
    "clubs",
    "book",
    "leaderboards",
    "daily",
    "events",
    "friends",
    "puzzles",
    "rounds",
    "reviews",
    "scorepad",
    "coach",
    "rewards",
    "rulings",
    "games",
    "houses",
    "notices",
    "accounts",
    "core",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "yatzy_site.health.answer_probes",
    "yatzy_site.metrics.measure_requests",
    "yatzy_site.proxies.explain_endless_redirects",
    "django.middleware.security.SecurityMiddleware",
    "yatzy_site.repeats.RepeatedFormMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "core.pasted_links.forgive_punctuation",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.LanguageMiddleware",
    "accounts.middleware.remember_guests",
    "accounts.middleware.note_who_is_online",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "yatzy_site.outages.OutageMiddleware",
    "core.errors.RefusalMiddleware",
    "yatzy_site.members_only.MembersOnlyMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "yatzy_site.urls"
ASGI_APPLICATION = "yatzy_site.asgi.application"

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

MEDIA_ROOT = DATA_DIR / "uploads"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
SERVESTATIC_MINIFY = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "yatzy_site.static_files.HashedStorage"},
}

# Security

METRICS_TOKEN = variables.text("YATZY_METRICS_TOKEN")
CSRF_FAILURE_VIEW = "core.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
REQUEST_SECONDS = variables.positive_number("YATZY_REQUEST_SECONDS", 20)
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "media-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Scales the limits for each address (see core/limits.py), for sites behind one large network.
RATE_LIMIT_FACTOR = variables.positive_number("YATZY_RATE_LIMIT_FACTOR", 1.0)

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("sv", "Swedish"),
    ("nb", "Norwegian Bokmål"),
    ("da", "Danish"),
    ("fi", "Finnish"),
]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_AGE = 366 * 24 * 3600
TIME_ZONE = environment.time_zone()

# Templates

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "yatzy_site.templatetags.once",
                "yatzy_site.templatetags.pieces",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    # One for each language: see core/jinja.py.
    *(
        {
            "BACKEND": "django.template.backends.jinja2.Jinja2",
            "NAME": code,
            "DIRS": [ASSETS_DIR / "templates"],
            "OPTIONS": {"environment": "core.jinja.environment"},
        }
        for code, _name in LANGUAGES
    ),
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "yatzy_site.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused move is ordinary play, and Django logs every 4xx as a warning.
        "django.request": {"level": "ERROR"},
        # The visitor gets a 400, and scanners on the internet would fill the log.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
