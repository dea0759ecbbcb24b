"""A member's own page, and what is done from it."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import services
from accounts.addresses import confirmed_email, unconfirmed_email
from accounts.allauth_forms import ReauthenticateForm
from accounts.models import User
from accounts.selectors import belongings_of
from accounts.visitors import guest_of, visitor_of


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
    services.set_private(visitor_of(request).ensure_player(), is_private)
    said = _("Your profile is now private.") if is_private else _("Your profile is now public.")
    messages.success(request, said)
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        services.delete_member(user)
    # When the form is sent twice at once, the password may be refused because the account is gone.
    elif User.objects.filter(pk=user.pk).exists():
        return render(request, "accounts/delete.html", {"form": form})
    logout(request)
    messages.success(request, _("Your account is deleted. You are welcome to play on as a guest."))
    return redirect("home")
