from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from core.errors import api_view
from games.access import visible_game
from reviews.services import review_with_perfect_scores
from rulings.selectors import void_of
from yatzy.review import SeatReview


@api_view
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visible_game(request, game_id)
    found, perfect_scores = review_with_perfect_scores(game)
    seats = list(map(_figures, found.seats, perfect_scores))
    return JsonResponse({"seats": seats, "voided": void_of(game.id) is not None})


def _figures(seat: SeatReview, perfect_score: int) -> dict[str, Any]:
    return {
        "start": seat.start,
        "luck": seat.luck,
        "lost": seat.lost,
        "extra": seat.extra,
        "total": seat.total,
        "accuracy": seat.accuracy,
        "perfect": perfect_score,
        "turns": [
            {"luck": turn.luck, "lost": turn.lost, "extra": turn.extra, "expected": turn.expected}
            for turn in seat.turns
        ],
    }
