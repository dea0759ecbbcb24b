from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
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

    form = PreferencesForm(request.POST, instance=visitor.ensure_player())
    form.save(commit=False).save(update_fields=form.fields)
    if request.headers.get("HX-Request"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    came_from = request.POST.get("next", "")
    if came_from.startswith("/") and url_has_allowed_host_and_scheme(came_from, None):
        return redirect(came_from)
    messages.success(request, _("Your settings are saved."))
    return redirect("preferences")
