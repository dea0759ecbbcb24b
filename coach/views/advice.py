from django.http import HttpRequest, HttpResponse, JsonResponse

from coach.forms import PositionForm
from core.errors import api_view
from core.refusals import require_valid
from yatzy.position import Choice, Keep
from yatzy.solver import advise


@api_view
def advice(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    require_valid(form)
    position = form.position
    answer, points = advise(position), position.sheet.options(position.dice)
    moves = [_named(move.choice, points) | {"expected": move.expected} for move in answer.moves]
    return JsonResponse({"exact": answer.exact, "moves": moves})


def _named(choice: Choice, points: dict[str, int]) -> dict[str, object]:
    if isinstance(choice, Keep):
        return {"keep": choice.faces}
    return {"box": choice.box, "points": points[choice.box]}
