"""A demo club, whose Dailies and events are really played by bots."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player, User
from clubs.models import Club, Every
from clubs.selectors import insider
from clubs.services import events, joining, running
from daily import services as daily
from events.models import Event
from events.services import entering, organising
from events.services.making import Plan
from games.models import Game, Level
from games.services import play
from rounds.models import Attempt
from yatzy import bots
from yatzy.house import with_house
from yatzy.moves import move_for
from yatzy.rules import CLASSIC, SCANDINAVIAN

NAME = "The Lily Pad Club"


def fill(levels: Mapping[Player, str]) -> Club:
    """The first player owns it. Each is played by a bot of their level."""
    first, *others = levels
    club = joining.create_club(NAME, first)
    for player in others:
        joining.join(club.token or "", player)
    owner = insider(club.key, first)
    running.set_rules(owner, with_house(SCANDINAVIAN, "bonus:25"))
    past = events.make_event(owner, Plan("Opening night", CLASSIC, 1), enters_everyone=True)
    cup = events.make_event(
        owner, Plan("The Pond Cup", CLASSIC, 2), every=Every.WEEK, enters_everyone=True
    )
    # The last has yet to play, as someone always has.
    for player, level in list(levels.items())[:-1]:
        # Hard would need today's twist to be solved.
        _play_out(daily.start(player=player), Level.MEDIUM if level == Level.HARD else level)
        for event in (past, cup):
            _play_out(entering.play(event, player), level)
    organising.close(past)
    return club


def _play_out(game: Game, level: str) -> None:
    with play.locked(game.pk) as game:
        while not game.is_over:
            play.apply_move(game, move_for(game.state, bots.choose(level, game.state.position)))


@transaction.atomic
def remove(users: QuerySet[User]) -> None:
    """Their clubs and attempts. Whoever else has joined keeps their own games."""
    Attempt.objects.filter(player__user__in=users).delete()
    for club in Club.objects.filter(owner__user__in=users):
        Event.objects.filter(circle=club).delete()
        club.delete()
