from typing import Any

from allauth.account.views import PasswordResetFromKeyView, PasswordResetView
from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponseRedirect

from accounts import mail
from accounts.allauth_forms import ResetPasswordForm
from accounts.pasted_links import without_punctuation


class AskForLink(PasswordResetView):
    def form_valid(self, form: ResetPasswordForm) -> Any:
        """Unlike allauth's, it counts no try whose email could not be sent."""
        limit = {"action": "reset_password", "key": form.cleaned_data["email"]}
        if not ratelimit.consume(self.request, dry_run=True, **limit):
            return ratelimit.respond_429(self.request)
        try:
            form.save(self.request)
        except mail.NotSent as error:
            form.add_error(None, str(error))
            return self.form_invalid(form)
        ratelimit.consume(self.request, **limit)
        return HttpResponseRedirect(self.get_success_url())


class FollowLink(PasswordResetFromKeyView):
    def dispatch(self, request: HttpRequest, uidb36: str, key: str) -> Any:
        # The route takes any text for a key, so a full stop after the link ends up in it.
        return super().dispatch(request, uidb36, without_punctuation(key))
