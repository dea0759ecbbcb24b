"""Tasks, pushes and the cache: in Redis when there is one, and otherwise in this process."""

import sys
from ssl import CERT_REQUIRED
from typing import Any

from yatzy_site import environment

REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, **REDIS_TIMEOUTS}
    if REDIS_URL.startswith("rediss://"):
        # Celery would take any certificate. The cache and the pushes check it unasked.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": CERT_REQUIRED, "ssl_check_hostname": True}
    CACHES = {"default": {"BACKEND": "yatzy_site.cache.ForgivingRedisCache", "LOCATION": REDIS_URL}}
    CACHES["answers"] = CACHES["default"]
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **REDIS_TIMEOUTS}]},
        }
    }
else:
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        },
        # Whole answers are large, and this backend frees nothing until it is full.
        "answers": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "LOCATION": "answers",
            "OPTIONS": {"MAX_ENTRIES": 3000},
        },
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "yatzy_site.channel_layer.LocalChannelLayer"}}

# In a zone with summer time, a crontab skips the hour that is repeated when the clocks go back.
CELERY_TIMEZONE = "UTC"
CELERY_TASK_IGNORE_RESULT = True
# A task that can't be queued is found by the next sweep, so a move never waits for the broker.
CELERY_TASK_PUBLISH_RETRY = False
# A worker or beat waits for Redis for as long as it takes.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Prefork would rebuild the database pool for every task.
CELERY_WORKER_POOL = "yatzy_site.worker_pool:Lanes"
# Celery would open SQLite anew for every task. core/tasks.py treats a task like a request instead.
CELERY_DB_REUSE_MAX = sys.maxsize
CELERY_WORKER_CONCURRENCY = 4
# Waiting countdowns must not keep other tasks from being fetched.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_TIMER_PRECISION = 0.05
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Each app's tasks.py adds its own periodic tasks, so the schedule needs no file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
