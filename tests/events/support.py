"""Making events and playing their rounds, through the site's own routes."""

from django.test import TestCase
from django.utils import timezone

from events.models import Event
from games.models import Game, Round
from notices.selectors import items
from rounds.models import Attempt
from rounds.services import assess
from tests.support import results
from tests.support.tables import play_out, stored

TOO_LARGE = {"rules": "maxi", "house": "bonus:51"}


def make(organiser, **fields):
    data = {"title": "Office cup", "rules": "classic", "rounds": 2, **fields}
    response = organiser.client.post("/events/new/", data)
    assert response.status_code == 302, response.context["problem"]
    return Event.objects.get(pk=response.url.split("/")[-2])


def post(person, event, action, **fields):
    """An event is settled after a commit, which a test's own transaction never makes."""
    is_settling = action == "close" or action.startswith("entrants/")
    with TestCase.captureOnCommitCallbacks(execute=is_settling):
        return person.client.post(f"/events/{event.pk}/{action}/", fields)


def page(person, event, part=""):
    return person.client.get(f"/events/{event.pk}/{part}")


def join(event, *members, **guests):
    for name, person in [*(("", member) for member in members), *guests.items()]:
        assert post(person, event, "join", name=name).status_code == 302


def start(organiser, event):
    assert post(organiser, event, "start").status_code == 302
    skip_countdown(event)


def skip_countdown(event):
    stage, now = event.stages.get(opens_at__gt=timezone.now()), timezone.now()
    Round.objects.filter(stage__event=event, closes_at=stage.opens_at).update(closes_at=now)
    event.stages.filter(pk=stage.pk).update(opens_at=now)


def begin(person, event):
    response = post(person, event, "play")
    assert response.status_code == 302, response.context["problem"]
    return Game.objects.get(pk=response.url.split("/")[-2])


def score(person, event, *totals):
    """Ends the person's next rounds with these totals. Such a game has no review."""
    for total in totals:
        game = begin(person, event)
        person.post(game, "roll")
        results.finish(game, total, count=False)
    return stored(game)


def really_play(person, event, level="easy"):
    game = play_out(begin(person, event), level)
    assess(Attempt.objects.get(game=game))
    return game


def api(person, event):
    return person.client.get(f"/api/v1/events/{event.pk}/").json()


def table(person, event):
    rows = api(person, event)["standings"]
    return [(row["place"], row["name"], row["total"], row["rounds"]) for row in rows]


def about(organiser, event, person, action, **fields):
    entrant = event.entrants.get(player=person.player)
    return post(organiser, event, f"entrants/{entrant.pk}/{action}", **fields)


def inbox(person):
    return [item.text for kind, item in items(person.player) if kind == "event"]
