"""Playing the Daily, and arranging its results."""

from datetime import UTC, date, datetime, time, timedelta

from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import Player, User
from daily import days
from daily.models import Attempt, Challenge
from daily.services import turn_the_day, void
from games.models import Game, Round
from rounds.models import PlaysAs
from tests.support.people import Person
from tests.support.tables import play_out
from yatzy.rules import CLASSIC
from yatzy.setup import setup_for

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = (
    date(2027, 3, 1) + timedelta(days=offset) for offset in range(7)
)


def moment(day, text):
    local = datetime.combine(day, time.fromisoformat(text), timezone.get_default_timezone())
    return local.astimezone(UTC)


def editor_named(name, **fields):
    person = Person(name, is_staff=True, **fields)
    person.user.groups.add(Group.objects.get(name="Daily editors"))
    return person


def begin(person, path="/daily/start/"):
    response = person.client.post(path)
    assert response.status_code == 302, response.text
    return Game.objects.get(pk=response.url.split("/")[-2])


def finish(person, level="easy"):
    """Plays the person's attempt of today to its end, as a bot of this level would."""
    return play_out(begin(person), level)


def fix_dice(secret="ab" * 32):
    Round.objects.filter(pk=turn_the_day().round_id).update(secret=secret)


def new_round(closes_at, rules=CLASSIC):
    return Round.objects.create(setup=setup_for("daily", rules), closes_at=closes_at)


def past_day(day):
    Challenge.objects.create(date=day, rules_key="classic", round=new_round(days.closes_at(day)))


def result(name, total, *, plays_as=PlaysAs.RANKED, is_void=False, **fields):
    """A finished attempt of today, without its game. With no name it is a guest's."""
    if name:
        player, _ = Player.objects.get_or_create(user=User.objects.get_or_create(username=name)[0])
    else:
        player, plays_as = (
            Player.objects.create(guest_key=f"{Player.objects.count()}"),
            PlaysAs.GUEST,
        )
    fields |= {"plays_as": plays_as, "total": total, "ended_at": timezone.now()}
    attempt = Attempt.objects.create(round=turn_the_day().round, player=player, **fields)
    if is_void:
        void(attempt, reason="Knew the dice", by="edda")
    return attempt


def day_page(person, day=None, **query):
    response = person.client.get(f"/daily/{day}/" if day else "/daily/", query)
    assert response.status_code == 200
    return response


def board(person, day=None, **query):
    return [(row.place, row.name) for row in day_page(person, day, **query).context["board"].rows]
