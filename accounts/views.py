"""A member's own pages, the settings, and allauth's pages where this site's differ."""

from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus
from inspect import getclosurevars
from pathlib import PurePosixPath
from typing import Any, cast
from urllib.parse import unquote, urlsplit

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailConfirmationHMAC
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.account.views import (
    ConfirmEmailView,
    EmailView,
    PasswordResetFromKeyView,
    PasswordResetView,
    SignupView,
)
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required, login_required
from django.core.exceptions import BadRequest
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import invitations, limits, mail, resent_sign_ups, services
from accounts.forms import (
    AccountPasswordForm,
    PreferencesForm,
    ReauthenticateForm,
    ResetPasswordForm,
    SignUpForm,
)
from accounts.languages import is_offered, language_chosen
from accounts.models import User
from accounts.presenters import present_settings
from accounts.selectors import belongings_of, confirmed_email, unconfirmed_email
from accounts.visitors import Visitor, guest_of, visitor_of
from core.pasted_links import without_punctuation
from core.refusals import TooMany
from core.requests import is_htmx, posted

_MAX_ADDRESS_LENGTH = 2000


@require_safe
@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    context = {
        "player": visitor_of(request).preferences,
        "email": confirmed_email(user),
        "unconfirmed_email": unconfirmed_email(user),
        "belongings": belongings_of(guest_of(request)),
    }
    return render(request, "accounts/overview.html", context)


@require_POST
@login_required
def visibility(request: HttpRequest) -> HttpResponse:
    is_private = "is_private" in request.POST
    services.set_privacy(visitor_of(request).ensure_player(), is_private=is_private)
    said = _("Your profile is now private.") if is_private else _("Your profile is now public.")
    messages.success(request, said)
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ReauthenticateForm(posted(request), user=user)
    if form.is_valid():
        services.delete_member(user)
    # When the form is sent twice at once, the password may be refused because the account is gone.
    elif User.objects.filter(pk=user.pk).exists():
        return render(request, "accounts/delete.html", {"form": form})
    logout(request)
    if settings.MEMBERS_ONLY:
        messages.success(request, _("Your account is deleted."))
        return redirect("account_login")
    messages.success(request, _("Your account is deleted. You are welcome to play on as a guest."))
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if request.method != "POST":
        form = PreferencesForm(instance=visitor.preferences)
        context = present_settings(form) | {"came_from": get_next_redirect_url(request)}
        return render(request, "accounts/preferences.html", context)

    switch = request.headers.get("HX-Trigger-Name")
    form = PreferencesForm(request.POST, instance=visitor.ensure_player(), only=switch)
    if not form.is_valid():
        raise BadRequest("No such choice")
    services.change_settings(form.instance, form.changes)
    if is_htmx(request):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if came_from := get_next_redirect_url(request):
        return redirect(came_from)
    messages.success(request, _("Your settings are saved."))
    return redirect("preferences")


@login_not_required
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if not is_offered(language):
        raise BadRequest("No such language")
    if request.user.is_authenticated:
        services.set_language(request.user, language)
    Visitor(request.user, request.COOKIES).reconnect()
    language_chosen.send(None, request=request, language=language)
    came_from = get_next_redirect_url(request) or "/"
    response = redirect(_page_at(came_from[:_MAX_ADDRESS_LENGTH]))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _page_at(address: str) -> str:
    """A refused form is shown at the address that it was sent to, which may lie under its page."""
    path = unquote(urlsplit(address).path)
    match = is_valid_path(path)
    if not match or _answers_get(match.func):
        return address
    above = (f"{str(parent).rstrip('/')}/" for parent in PurePosixPath(path).parents)
    return next(page for page in above if (up := is_valid_path(page)) and _answers_get(up.func))


def _answers_get(view: Any) -> bool:
    """Django's `require_POST` leaves no mark on a view but the list that its wrapper holds."""
    allowed = getclosurevars(view).nonlocals.get("request_method_list", ["GET"])
    inner = getattr(view, "__wrapped__", None)
    return "GET" in allowed and (inner is None or _answers_get(inner))


class SignUp(SignupView):
    def get_initial(self) -> dict[str, Any]:
        guest = guest_of(self.request)
        name = guest.guest_name.replace(" ", "_") if guest else ""
        return {"username": name, **super().get_initial()}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        belongings = belongings_of(guest_of(self.request))
        return {"belongings": belongings, **super().get_context_data(**context)}

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:  # Someone took the name between the check and the save.
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)

    def form_invalid(self, form: SignUpForm) -> Any:
        return self.sign_in_if_resent() or super().form_invalid(form)

    def sign_in_if_resent(self) -> Any:
        user = resent_sign_ups.member_made_earlier(self.request)
        return user and perform_login(self.request, user, redirect_url=self.get_success_url())


class InvitedSignUp(SignUp):
    def is_open(self) -> bool:
        return invitations.why_not(self.kwargs["token"]) is None

    def closed(self) -> Any:
        # Their own sign-up may have taken the link's last use.
        if self.request.method == "POST" and (signed_in := self.sign_in_if_resent()):
            return signed_in
        if settings.ACCOUNT_SIGNUP_ENABLED:
            return redirect("account_signup")
        context = {"why_not": invitations.why_not(self.kwargs["token"])}
        return render(self.request, self.template_name_signup_closed, context)

    def get_form_kwargs(self) -> Any:
        return super().get_form_kwargs() | {"invitation": self.kwargs["token"]}

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except invitations.Spent:
            return self.closed()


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
            self.password_form = AccountPasswordForm(posted(self.request), user=member)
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


@method_decorator(login_not_required, name="dispatch")
class FollowLink(PasswordResetFromKeyView):
    def dispatch(self, request: HttpRequest, uidb36: str, key: str) -> Any:
        # The route takes any text for a key, so a full stop after the link ends up in it.
        key = without_punctuation(key)
        response = super().dispatch(request, uidb36, key)
        # A working link stores a session for each new browser that opens it.
        if request.session.modified and request.session.session_key is None:
            try:
                limits.OPENING_RESET_LINK.spend(sha256(key.encode()).hexdigest())
            except TooMany:
                request.session.clear()
                raise
        return response
