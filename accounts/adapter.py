"""Where this site differs from django-allauth's own ways."""

import time
from typing import Any
from urllib.parse import urlencode, urlsplit

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailConfirmationHMAC
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import mail, services
from accounts.models import User
from accounts.names import name_key
from accounts.selectors import belongings_of, member_known_as, members_signing_in_as, owner_of
from accounts.visitors import guest_of

MAX_PASSWORD_LENGTH = 256
# Words that the site itself uses for someone.
_RESERVED_NAMES = {"admin", "administrator", "moderator", "staff", "guest", "you", "yatzy"}
_SIGNED_IN_AT = "signed_in_at"
_WRONG_SIGN_IN = _("That name or email and that password don’t go together.")
_LINK_SENT = _("We sent a link to %(email)s. Follow it to confirm the address.")
_LINK_PRINTED = _("To confirm %(email)s, ask whoever runs the site for your link.")
_LINK_TOO_SOON = _("No new link was sent, as %(email)s has just had one. Try in a few minutes.")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": _("That name is taken. Please pick another."),
        "email_taken": _("Another account has that email."),
        "duplicate_email": _("Your account has that email already."),
        "username_password_mismatch": _WRONG_SIGN_IN,
        "email_password_mismatch": _WRONG_SIGN_IN,
        "incorrect_password": _("That isn’t your password."),
        "enter_current_password": _("That isn’t your password."),
        "too_many_login_attempts": _("Too many wrong passwords. Wait five minutes and try again."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if name_key(username) in _RESERVED_NAMES or (not shallow and member_known_as(username)):
            raise self.validation_error("username_taken")
        return username

    def clean_password(self, password: str, user: User | None = None) -> str:
        if len(password) > MAX_PASSWORD_LENGTH:
            too_long = _("A password can have at most %(limit)d characters.")
            raise ValidationError(too_long, params={"limit": MAX_PASSWORD_LENGTH})
        super().clean_password(password, user)
        return password

    def set_password(self, user: User, password: str) -> None:
        services.set_password(user, password)

    def validate_unique_email(self, email: str) -> str:
        if owner_of(email):
            raise self.validation_error("email_taken")
        return email

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # allauth compares names in SQL, and SQLite holds Åsa and åsa to be different.
        login, password = credentials["username"], credentials["password"]
        members = members_signing_in_as(login)
        if len(members) <= 1:
            name = members[0].username if members else login
            return super().authenticate(request, username=name, password=password)
        self.pre_authenticate(request, username=login)
        user = next((member for member in members if member.check_password(password)), None)
        if user:
            self._rollback_login_failed_rl_usage()
        return user

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count for an account, whatever the spelling. allauth's own varies with `Host`."""
        login = credentials.get("username") or credentials.get("email", "")
        members = members_signing_in_as(login)
        return f"member:{members[0].pk}" if len(members) == 1 else f"login:{name_key(login)}"

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        if not user.language:
            services.set_language(user, translation.get_language())
        request.session[_SIGNED_IN_AT] = time.time()

    def is_reauthentication_required(self, **options: Any) -> bool:
        """Not of someone who has only just signed in."""
        since = time.time() - self.request.session.get(_SIGNED_IN_AT, 0)
        required = super().is_reauthentication_required(**options)
        return bool(required and since > app_settings.REAUTHENTICATION_TIMEOUT)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        if belongings_of(guest_of(request)):
            onward = urlencode({"next": response["Location"]})
            response["Location"] = f"{reverse('guest-games')}?{onward}"
        return response

    def is_safe_url(self, url: str) -> bool:
        """Django takes a bare word for the name of a route, and a browser for a relative path."""
        try:
            return url.startswith(("/", "http://", "https://")) and super().is_safe_url(url)
        except ValueError:
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_email_verification_redirect_url(self, email_address: object) -> str:
        return reverse("account" if self.request.user.is_authenticated else "account_login")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _at_public_address(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: object) -> str:
        return _at_public_address(super().get_email_confirmation_url(request, emailconfirmation))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Someone who is only now signing up has no language yet but that of the page.
        with translation.override(context["user"].language or translation.get_language()):
            message = self.render_mail(template_prefix, email, context)
        if not mail.try_to_send(message):
            raise mail.NotSent(_("The email could not be sent. Please try again later."))

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        """Says what became of the link. Only one that was sent counts toward the limits."""
        address = emailconfirmation.email_address
        limits = (
            {"action": "confirmation_for_member", "key": f"{address.pk}"},
            {"action": "confirmation_to_mailbox", "key": address.email},
        )
        words = {"email": address.email}
        if not all(ratelimit.consume(request, dry_run=True, **limit) for limit in limits):
            messages.warning(request, _LINK_TOO_SOON % words)
            return
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except mail.NotSent as error:
            messages.error(request, str(error))
            return
        for limit in limits:
            ratelimit.consume(request, **limit)
        messages.info(request, (_LINK_SENT if mail.reaches_people() else _LINK_PRINTED) % words)


def _at_public_address(url: str) -> str:
    """A link in an email must not depend on the `Host` of the request that asked for it."""
    return settings.PUBLIC_URL + urlsplit(url).path if settings.PUBLIC_URL else url
