from django import template
from django.template import RequestContext

from accounts.visitors import visitor_of
from games.models import Game
from rulings.presenters import void_in_words

register = template.Library()


@register.inclusion_tag("rulings/notice.html", takes_context=True)
def void_notice(context: RequestContext, game: Game) -> dict[str, str]:
    seats = game.seats_of(visitor_of(context.request).player)
    return {"words": void_in_words(game, is_seated=bool(seats))}
