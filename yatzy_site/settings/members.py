"""Accounts. docs/self-hosting.md describes the variables and lists the limits."""

from datetime import timedelta

from yatzy_site import variables
from yatzy_site.settings.base import RATE_LIMIT_FACTOR

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.Backend"]
SESSION_ENGINE = "accounts.sessions"
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator", "OPTIONS": {"max_similarity": 0.9}},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = int(timedelta(days=180).total_seconds())
PASSWORD_RESET_TIMEOUT = int(timedelta(days=1).total_seconds())

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignUpForm",
    "login": "accounts.forms.SignInForm",
    "add_email": "accounts.forms.ChangeEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
    "user_token": "accounts.forms.ResetLinkForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
}
MEMBERS_ONLY = variables.flag("YATZY_MEMBERS_ONLY", default=False)
ACCOUNT_SIGNUP_ENABLED = variables.flag("YATZY_SIGNUPS_OPEN", default=not MEMBERS_ONLY)
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_CHANGE_EMAIL = True
# Browsers are shared, and whoever can change the email can reset the password.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
# Lets several accounts give one address. The adapter refuses one that is confirmed.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""


def _per_address(most: int, period: str) -> str:
    return f"{max(1, round(most * RATE_LIMIT_FACTOR))}/{period}/ip"


# Tight for one account, and loose for one address, which may be a whole classroom's.
ACCOUNT_RATE_LIMITS = {
    "signup": f"{_per_address(150, 'm')},{_per_address(600, 'h')}",
    "login": _per_address(240, "m"),
    "login_failed": f"{_per_address(200, '5m')},5/5m/key",
    "reset_password": f"{_per_address(60, '10m')},3/10m/key",
    "reset_password_from_key": _per_address(60, "m"),
    "manage_email": "10/m/user,30/d/user",
    # allauth's own limit drops the email without a word, also when a stranger asked for the last.
    "confirm_email": None,
    "confirmation_for_member": "1/3m/key",
    "confirmation_to_mailbox": "5/15m/key",
}
