"""The site's settings for one test run: on SQLite, or with TEST_ON=postgres as in production."""

import atexit
import os
import shutil
import tempfile

from tests.support import services

# Tests must never reach the database or the settings of a real site.
for name in list(os.environ):
    if name.startswith("YATZY_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
if os.environ.get("TEST_ON") == "postgres":
    os.environ["DATABASE_URL"] = services.start_postgres()
    os.environ["REDIS_URL"] = services.start_redis()

os.environ["YATZY_DATA_DIR"] = tempfile.mkdtemp(prefix="yatzy-tests-")
atexit.register(shutil.rmtree, os.environ["YATZY_DATA_DIR"], ignore_errors=True)
# Served sites inherit it, and would each spend their first seconds on puzzles.
os.environ["YATZY_MAKE_PUZZLES"] = "false"
# Playwright keeps an event loop running in the thread that also arranges the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from yatzy_site.settings import *  # noqa: F403
from yatzy_site.settings import DATA_DIR, DATABASES, STORAGES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and served sites share it and really contend for it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.db")}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
