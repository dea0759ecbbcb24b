from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import replace_url

from accounts.visitors import visitor_of
from core.refusals import Refusal, problems_in, require_valid
from core.requests import is_htmx, site_url
from core.sheets import first_sheet
from houses import services
from houses.fields import ChoosesRules
from houses.forms import KeepForm, NamedRulesForm, OptionsForm
from houses.models import LONGEST_NAME
from houses.presenters import present_list, present_options, present_set, set_url
from houses.selectors import Shelf
from yatzy.rules import Rules


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """The set that the address names, or else the list of sets."""
    if not {"rules", "house"} & request.GET.keys():
        return render(request, "houses/list.html", present_list(Shelf(visitor_of(request).player)))
    form = NamedRulesForm(request.GET)
    require_valid(form)
    return _set_page(request, form.chosen_rules, form.cleaned_data["name"])


def _set_page(
    request: HttpRequest, rules: Rules, name: str, refusal: Refusal | None = None
) -> HttpResponse:
    context = present_set(rules, name, Shelf(visitor_of(request).player))
    context |= {
        "link": site_url(request) + context["path"],
        "longest_name": LONGEST_NAME,
        "problem": str(refusal or ""),
    }
    return render(request, "houses/set.html", context, status=refusal.status if refusal else None)


@require_safe
@never_cache
def change(request: HttpRequest) -> HttpResponse:
    """Stores nothing: all that has been chosen is in the address."""
    query = request.GET.copy()
    query.setdefault("rules", first_sheet().key)
    start = NamedRulesForm(query)
    require_valid(start)
    form, name = OptionsForm(query.dict(), start.chosen_rules), start.cleaned_data["name"]
    if form.is_valid() and "done" in query:
        return redirect(set_url(form.rules, name))
    context = present_options(form) | {"name": name, "problems": problems_in(form)}
    status = HTTPStatus.OK if form.is_valid() else HTTPStatus.BAD_REQUEST
    if not is_htmx(request):
        return render(request, "houses/change.html", context, status=status)
    response = render(request, "houses/change/update.html", context, status=status)
    if form.is_valid():
        replace_url(response, set_url(form.rules, name, "change-house-rules"))
    return response


@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    form = KeepForm(request.POST)
    require_valid(form)
    rules, name = form.chosen_rules, form.cleaned_data["name"]
    try:
        player = visitor_of(request).ensure_player()
        services.keep(player, rules, name, replace=form.cleaned_data["replace"])
    except Refusal as refusal:
        return _set_page(request, rules, name, refusal)
    messages.success(request, _("Kept. You will find these rules when you start a game or a pad."))
    return redirect(set_url(rules, name))


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """Leads back to the set, where one tap keeps it again."""
    form = ChoosesRules(request.POST)
    require_valid(form)
    player = visitor_of(request).player
    kept = Shelf(player).find(form.chosen_rules)
    if player:
        services.forget(player, form.chosen_rules)
    messages.success(request, _("Deleted from your rules. Games played with them are still there."))
    return redirect(set_url(form.chosen_rules, kept.name if kept else ""))
