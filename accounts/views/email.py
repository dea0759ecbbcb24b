"""A member's email page, and the page that a confirmation link opens."""

from contextlib import suppress
from typing import Any

from allauth.account.models import EmailConfirmationHMAC
from allauth.account.views import ConfirmEmailView, EmailView
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import services
from accounts.allauth_forms import AccountPasswordForm


@method_decorator(never_cache, name="dispatch")
class Email(EmailView):
    def _action_send(self, request: HttpRequest) -> None:
        """The page may be older than a confirmation or a removal on another device."""
        address = self._get_email_address(request)
        if address is None:
            messages.error(request, _("No link was sent: your account doesn’t have that email."))
        elif address.verified:
            messages.info(request, _("%(email)s is confirmed.") % {"email": address.email})
        else:
            address.send_confirmation(request)


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class ConfirmEmail(ConfirmEmailView):
    """The link proves the mailbox, and being signed in or the password proves the account.

    With the link alone, whoever owns a mistyped address could confirm it and then ask for a reset.
    """

    password_form: AccountPasswordForm | None = None

    def logout_other_user(self, confirmation: EmailConfirmationHMAC) -> None:
        """A stranger's link must not sign anyone out."""

    def get_object(self) -> Any:
        confirmation = super().get_object()
        member = confirmation.email_address.user
        if self.password_form is None and member != self.request.user:
            given = self.request.POST if self.request.method == "POST" else None
            self.password_form = AccountPasswordForm(given, user=member)
        return confirmation

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(form=self.password_form, **context)

    def post(self, *args: Any, **kwargs: Any) -> Any:
        # The link may be spent meanwhile, or another account may confirm the same address.
        with suppress(Http404, IntegrityError):
            address = self.get_object().email_address
            is_member = self.password_form is None or self.password_form.is_valid()
            if is_member and address.can_set_verified():
                with transaction.atomic():
                    services.lock_member(address.user)
                    return super().post(*args, **kwargs)
        return self.get(*args, **kwargs)
