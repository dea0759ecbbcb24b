"""What the extra roll adds to a table."""

from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.jinja import render
from games.models import Game
from games.presenters.table import Addition
from games.selectors import is_turn_of
from rewards import selectors


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if not is_turn_of(game, seats):
        return None
    position = game.state.position
    if position.extra_roll and position.rolls_left:
        granted = _("Here is your extra roll! Tap the dice to keep, then roll.")
        # The table's own line explains a joker, which matters more.
        return None if position.sheet.is_joker(position.dice) else Addition(line=escape(granted))
    if selectors.why_not_this_turn(game) or not selectors.is_switched_on():
        return None
    if not (left := selectors.extra_rolls_left(game)):
        return None
    terms = ngettext(
        "Watch a short clip to earn it. This is your last one in this game.",
        "Watch a short clip to earn it. You have %(left)s left in this game.",
        left,
    )
    return Addition(
        side_button=render("rewards/button.jinja"),
        panel=render("rewards/offer.jinja", terms=terms % {"left": left}, version=game.version),
    )
