"""Making clubs and living in them, through the site's own routes."""

from clubs.models import Club
from events.models import Event
from tests.daily import support as daily
from tests.support import results


def make(owner, name="The office"):
    response = owner.client.post("/clubs/", {"name": name})
    assert response.status_code == 302, response.context["problem"]
    return Club.objects.get(path=response.url)


def join(club, *members, **guests):
    for name, person in [*(("", member) for member in members), *guests.items()]:
        assert person.client.post(club.invitation_path, {"name": name}).url == club.path


def post(person, club, action, **fields):
    return person.client.post(f"{club.path}{action}/", fields)


def page(person, club, part=""):
    return person.client.get(club.path + part)


def stay(club, person):
    return club.stays.filter(player=person.player).last()


def about(actor, club, person, action="", **fields):
    return post(actor, club, f"members/{stay(club, person).pk}/{action}".rstrip("/"), **fields)


def try_event(person, club, **fields):
    data = {"title": "Cup", "rules": "classic", "rounds": 1, **fields}
    return post(person, club, "events/new", **data)


def make_event(person, club, **fields):
    response = try_event(person, club, **fields)
    assert response.status_code == 302, response.context["problem"]
    return Event.objects.get(pk=response.url.split("/")[-2])


def score(person, total):
    """Ends the person's Daily of today with this total."""
    game = daily.begin(person)
    person.post(game, "roll")
    return results.finish(game, total, count=False)


def table(person, club, part=""):
    rows = page(person, club, part).context["table"].rows
    return [(row.place, row.name, row.note or row.figure) for row in rows]


def roll(person, club):
    honours = page(person, club, "champions/").context["season_roll"]
    return {honour.title: honour.names for honour in honours}


def roles(person, club):
    return {each.name: each.role for each in page(person, club, "members/").context["members"]}
