from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import replace_url

from coach import services
from coach.forms import BOX_FIELDS, CalculatorForm, PositionForm, RulesForm, SwitchForm
from coach.presenters import calculator_url, carry_over, present_answer, present_form
from core import solving
from core.errors import api_view
from core.refusals import Refusal, require_valid
from core.requests import is_htmx, site_url
from core.sheets import box_name, first_sheet
from games.views.play import Action, seated_action
from houses.presenters import present_card
from yatzy.position import Choice, Keep
from yatzy.rules import Rules
from yatzy.solver import advise
from yatzy.winning import win_advice


@seated_action(SwitchForm)
def switch(action: Action) -> None:
    on, confirmed = action.fields["on"], action.fields["confirm"]
    services.switch_teaching(game=action.game, player=action.player, on=on, confirmed=confirmed)


# Stored, an answer to htmx would stand in for the whole page when the tab is restored.
@vary_on_headers("HX-Request")
@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    # A position that names no sheet is Classic in every language, as its links always were.
    is_first_visit = not CalculatorForm.is_asked_anything(request.GET)
    form = CalculatorForm(
        QueryDict(f"rules={first_sheet().key}") if is_first_visit else request.GET
    )
    address = calculator_url(form.position, form.rivals) if form.is_valid() else ""
    if rules := form.cleaned_data.get("to"):
        return _change_sheet(request, form, rules)
    if address and not is_htmx(request) and not BOX_FIELDS.keys().isdisjoint(request.GET):
        # The page's form sends a field for every box. The address to share is the short one.
        return HttpResponseRedirect(f"{address}#answer")

    if address:
        solving.ask_for(request, form.position.sheet.rules)
    context = present_answer(form) | {"link": site_url(request) + address}
    status = HTTPStatus.OK if address else HTTPStatus.BAD_REQUEST
    if not is_htmx(request):
        page = present_form(form)
        context |= page | present_card(page["rules"], request)
        return render(request, "coach/calculator.html", context, status=status)
    response = render(request, "coach/calculator/update.html", context, status=status)
    return replace_url(response, address or request.get_full_path())


def _change_sheet(request: HttpRequest, form: CalculatorForm, rules: Rules) -> HttpResponse:
    address, left_out = carry_over(form, rules)
    if left_out:
        notice = _("Left out, as they don’t fit this sheet: %(boxes)s.")
        messages.info(request, notice % {"boxes": ", ".join(map(box_name, left_out))})
    return HttpResponseRedirect(address)


@api_view
def advice(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    require_valid(form)
    position = form.position
    match solving.ask_for(request, position.sheet.rules):
        case solving.Outlook.SOLVABLE:
            return solving.not_yet()
        case solving.Outlook.TOO_LARGE:
            raise Refusal(_("These rules are too large to solve here, so there is no advice."))
    answer, points = advise(position), position.sheet.options(position.dice)
    moves = [_named(move.choice, points) | {"expected": move.expected} for move in answer.moves]
    if form.rivals:
        chances = win_advice(position, form.rivals).chances
        for named, move in zip(moves, answer.moves, strict=True):
            named["win"] = chances[move.choice]
    return JsonResponse({"exact": answer.exact, "moves": moves})


@api_view
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    form = RulesForm(request.GET)
    require_valid(form)
    return JsonResponse(solving.progress_of(form.cleaned_data["rules"])._asdict())


def _named(choice: Choice, points: dict[str, int]) -> dict[str, object]:
    if isinstance(choice, Keep):
        return {"keep": choice.faces}
    return {"box": choice.box, "points": points[choice.box]}
