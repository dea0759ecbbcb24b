"""Demo members, whose games are really played by bots and replay like any other."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import services as accounts
from accounts.models import Player, User
from games.models import Game, Level, Mode, Move, Pace, Seat, Status
from games.services import creation
from games.services.play import end
from leaderboards.services import counting
from yatzy import bots
from yatzy.dice import dice_from
from yatzy.moves import move_for, play
from yatzy.record import write_entry
from yatzy.rules import CLASSIC, RULES, Rules
from yatzy.setup import setup_for

MEMBERS = {
    "demo-heron": Level.HARD,
    "demo-otter": Level.MEDIUM,
    "demo-newt": Level.MEDIUM,
    "demo-pike": Level.MEDIUM,
    "demo-dragonfly": Level.MEDIUM,
    "demo-snail": Level.EASY,
}
"""With the level of the bot that plays for each."""
SPAN = timedelta(days=45)
_TABLES = [(Mode.QUICK, 2, 0)] * 2 + [(Mode.SOLO, 1, 0)] + [(Mode.BOTS, 1, 1)] * 2
"""With how many people and how many bots."""
_GAME_LENGTH = timedelta(minutes=6)


def demo_users() -> QuerySet[User]:
    """Nobody can sign in as one, which tells them from a member who took such a name."""
    return User.objects.filter(username__in=MEMBERS, password__startswith="!")


def fill(games: int) -> Iterator[Game]:
    """Make the members, then play their games, oldest first and most of them lately."""
    now, choices = timezone.now(), random.Random(0)
    with transaction.atomic():
        members = [
            Player.objects.create(user=User.objects.create_user(name, date_joined=now - SPAN))
            for name in MEMBERS
        ]
    for left in reversed(range(games)):
        mode, people, hops = choices.choice(_TABLES)
        seats = [creation.person(player) for player in choices.sample(members, people)]
        if hops:
            seats += creation.bots(hops, choices.choice(Level.values))
        game = play_game(
            rules=choices.choice([CLASSIC, CLASSIC, *RULES.values()]),
            mode=mode,
            seats=seats,
            levels=[seat.bot or MEMBERS[seat.name] for seat in seats],
            ended_at=now - SPAN * (left / games) ** 3,
        )
        counting.COUNTING.do_now(game.id)
        yield game


def remove() -> int:
    """Returns how many members there were."""
    members = list(Player.objects.filter(user__in=demo_users()))
    with transaction.atomic():
        games = list(Seat.objects.filter(player__in=members).values_list("game", flat=True))
        for member in members:
            accounts.delete_player(member)
        Game.objects.filter(pk__in=games).delete()
    return len(members)


@transaction.atomic
def play_game(
    *, rules: Rules, mode: Mode, seats: Sequence[Seat], levels: Sequence[str], ended_at: datetime
) -> Game:
    """Store a whole game at once, with a bot of the given level choosing for each seat."""
    pace = Pace.FAST if setup_for(mode, rules).is_online else ""
    game = creation.create_game(rules=rules, mode=mode, seats=seats, pace=pace)
    state, source, moves = game.state, dice_from(bytes.fromhex(game.secret)), list[Move]()
    while not state.is_over:
        move = move_for(state, bots.choose(levels[state.turn.seat], state.position))
        before, state = state, play(state, move, source)
        entry = write_entry(before, move, state)
        moves.append(Move(game=game, number=len(moves) + 1, entry=entry, made_at=ended_at))
    Move.objects.bulk_create(moves)
    # Ending the game raises the version to the last move's.
    game.state, game.version = state, len(moves) - 1
    end(game, Status.FINISHED)
    game.created_at = game.started_at = ended_at - _GAME_LENGTH
    game.finished_at = ended_at
    game.save(update_fields=["created_at", "started_at", "finished_at"])
    return game
