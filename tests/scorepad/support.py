from scorepad.models import ScorePad
from tests.support.people import HTMX


def start_pad(person, rules="classic", names=("Ada", "Bo")):
    fields = {f"name_{number}": name for number, name in enumerate(names, 1)}
    response = person.client.post("/scorepad/", {"rules": rules, **fields})
    assert response.status_code == 302, response.text
    return ScorePad.objects.get(pk=response.url.split("/")[-2])


def stored(pad):
    return ScorePad.objects.get(pk=pad.pk)


def post(person, pad, action, htmx=False, **fields):
    """Sends the pad's current version, unless given another."""
    fields.setdefault("version", stored(pad).version)
    url = f"{pad.get_absolute_url()}{action}/"
    return person.client.post(url, fields, headers=HTMX if htmx else {})


def totals(pad):
    return [sheet.total for sheet in stored(pad).state.sheets]
