from http import HTTPStatus

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.forms import PreferencesForm
from accounts.visitors import visitor_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if request.method != "POST":
        form = PreferencesForm(instance=visitor.preferences)
        return render(request, "accounts/preferences.html", {"preferences_form": form})

    switch = request.headers.get("HX-Trigger-Name")
    form = PreferencesForm(request.POST, instance=visitor.ensure_player(), only=switch)
    if form.is_valid():
        form.save_changes()
    if request.headers.get("HX-Request"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if came_from := get_next_redirect_url(request):
        return redirect(came_from)
    messages.success(request, _("Your settings are saved."))
    return redirect("preferences")
