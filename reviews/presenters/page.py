"""Everything on a review's page but the replay."""

from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from games.presenters.players import present_players
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.course import present_course
from reviews.presenters.headline import headline
from reviews.presenters.ledgers import present_ledgers
from reviews.presenters.mistakes import present_mistakes
from yatzy.review import Review


def present_review(
    view: Viewpoint, review: Review, perfect_scores: list[int], site_url: str
) -> dict[str, Any]:
    players = present_players(view)
    ledgers = present_ledgers(view, players, review, perfect_scores)
    chart, swings = present_course(view, review)
    mistakes = present_mistakes(view, players, review)
    own = [found.costliest[0] for found in mistakes if found.is_you and found.costliest]
    order = sorted(
        range(len(players)), key=lambda seat: (not view.is_you(seat), players[seat].place)
    )
    return {
        "game": view.game,
        "rules_name": _(view.game.rules.name),
        "headline": headline(view, review),
        "ledgers": [ledgers[seat] for seat in order],
        "chart": chart,
        "swings": swings,
        "mistakes": mistakes,
        "worst_move": own[0].move if own else "",
        "preview": _preview(Viewpoint(view.game, ()), review, site_url),
    }


def _preview(outsider: Viewpoint, review: Review, site_url: str) -> dict[str, str]:
    """What a chat app shows of the link. It tells of no dice."""
    scores = [
        f"{player.name} {player.total}" + (f" ({player.note})" if seat.forfeit else "")
        for player, seat in zip(present_players(outsider), outsider.state.seats, strict=True)
    ]
    return {
        "title": _("%(scores)s: luck or skill?") % {"scores": ", ".join(scores)},
        "description": headline(outsider, review).sentence,
        "url": site_url + reverse("review", args=[outsider.game.id]),
        "picture": site_url + static("img/review-preview.png"),
    }
