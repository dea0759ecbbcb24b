"""Accounts and email."""

from yatzy_site.environment import env

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]

vars().update(env.email_url("YATZY_EMAIL_URL", default="consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("YATZY_EMAIL_FROM", "Yatzy <yatzy@localhost>")
