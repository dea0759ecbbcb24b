"""Games that end with chosen scores, and the figures that follow."""

from django.utils import timezone

from games.models import Mode, Pace
from games.services import creation, play
from games.services.play import apply_move
from leaderboards import boards, models, selectors
from leaderboards.services import counting, demo
from rulings import services as rulings
from rulings.models import Ruling
from tests.support.tables import all_but, arrange, stored
from yatzy.moves import Roll, Score
from yatzy.rules import CLASSIC


def count_all():
    """Do what the worker would."""
    counting.COUNTING.do_all_now()


def seat_at_table(*people, mode=None, rules=CLASSIC, bot=None, **more):
    mode = mode or (Mode.BOTS if bot else Mode.QUICK if people[1:] else Mode.SOLO)
    seats = [creation.person(person.player) for person in people]
    seats += creation.bots(1, bot) if bot else []
    pace = Pace.FAST if mode in (Mode.QUICK, Mode.ONLINE) else ""
    return creation.create_game(rules=rules, mode=mode, seats=seats, pace=pace, **more)


def finish(game, *totals, count=True):
    """End a game with these totals. The last box is really scored, by seat 0."""
    dice = (1, 2, 3, 4, 6, 6)[: game.rules.dice]
    sheets = {
        seat: all_but(game.rules) | {"four_of_a_kind": total} for seat, total in enumerate(totals)
    }
    sheets[0] = all_but(game.rules, "chance") | {"four_of_a_kind": totals[0] - sum(dice)}
    arrange(game, sheets=sheets, seat=0, dice=dice)
    with play.locked(game.pk) as game:
        apply_move(game, Score(0, "chance"))
    if count:
        count_all()
    return stored(game)


def score(person, total, **table):
    return finish(seat_at_table(person, **table), total)


def match(winner, loser):
    return finish(seat_at_table(winner, loser), 220, 180)


def really_play(*people, mode=Mode.SOLO, rules=CLASSIC):
    seats = [creation.person(person.player) for person in people]
    levels = ["easy"] * len(seats)
    game = demo.play_game(
        rules=rules, mode=mode, seats=seats, levels=levels, ended_at=timezone.now()
    )
    count_all()
    return game


def top(period="all", rules=CLASSIC):
    key = boards.score_board(rules.key, period)
    rows = selectors.read_boards([key], size=100, viewer=None)[key].top
    return [(row.rank, row.player.name, row.value) for row in rows]


def rating_of(person):
    last = person.player.rated_seats.order_by("finished_at", "game").last()
    return last and (last.mu, last.sigma)


def all_figures():
    """Every derived row that a page can show, without its id."""
    current = {"board__in": boards.current_boards()}
    tables = [
        models.Result.objects.all(),
        models.Encounter.objects.all(),
        models.Tally.objects.all(),
        models.RatedSeat.objects.exclude(player=None),
        models.Standing.objects.filter(**current),
        models.Headcount.objects.filter(**current),
    ]
    return [sorted(repr(row | {"id": None}) for row in table.values()) for table in tables]


def throw_once(game):
    """So that a match is rated, however it goes on."""
    with play.locked(game.pk) as game:
        apply_move(game, Roll(game.state.turn.seat))
    return game


def void(game, reason="Too good"):
    rulings.impose(Ruling.on_game(stored(game)), reason=reason, by="staff")
    return Ruling.objects.first()


def bar(person, reason="A solver"):
    rulings.impose(Ruling.on_member(person.player), reason=reason, by="staff")
    return Ruling.objects.first()


def lift(ruling):
    rulings.lift(Ruling.objects.get(pk=ruling.pk), reason="A mistake", by="staff")
