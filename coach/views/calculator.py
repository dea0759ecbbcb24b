from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import replace_url

from coach.addresses import calculator_url
from coach.carrying import carry_over
from coach.forms import BOX_KEYS, CalculatorForm
from coach.presenters.calculator import present_answer, present_entry
from core.requests import is_htmx, site_url
from games.wording import box_name
from yatzy.rules import Rules


# Stored, an answer to htmx would stand in for the whole page when the tab is restored.
@vary_on_headers("HX-Request")
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    form = CalculatorForm(request.GET)
    address = calculator_url(form.position) if form.is_valid() else ""
    if rules := form.cleaned_data.get("to"):
        return _change_sheet(request, form, rules)
    if address and not is_htmx(request) and not BOX_KEYS.isdisjoint(request.GET):
        # The page's form sends a field for every box. The address to share is the short one.
        return HttpResponseRedirect(f"{address}#answer")

    context = present_answer(form) | {"link": site_url(request) + address}
    status = HTTPStatus.OK if address else HTTPStatus.BAD_REQUEST
    if not is_htmx(request):
        return render(
            request, "coach/calculator.html", context | present_entry(form), status=status
        )
    response = render(request, "coach/calculator/update.html", context, status=status)
    return replace_url(response, address or request.get_full_path())


def _change_sheet(request: HttpRequest, form: CalculatorForm, rules: Rules) -> HttpResponse:
    carried = carry_over(form, rules)
    if carried.left_out:
        notice = _("Left out, as they don’t fit this sheet: %(boxes)s.")
        messages.info(request, notice % {"boxes": ", ".join(map(box_name, carried.left_out))})
    return HttpResponseRedirect(carried.address)
