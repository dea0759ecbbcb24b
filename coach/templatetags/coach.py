from django import template

from coach.selectors import TAUGHT_MODES
from games.models import Game

register = template.Library()


@register.filter
def offers_teaching(game: Game) -> bool:
    return game.mode in TAUGHT_MODES and not game.is_over
