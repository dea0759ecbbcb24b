"""A book follows its keeper's pads and games. What they added to it comes along."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from book.models import Caption, Spelling
from book.names import person_key
from book.selectors import book_of, link_of, one_device_seats


def leave(player: Player, heir: Player | None) -> None:
    """The guest's link goes with the guest, or it would open all of the member's book."""
    if heir is None:
        return
    known = dict(heir.spellings.values_list("key", "person"))
    people: dict[str, list[Spelling]] = {}
    for spelling in player.spellings.order_by("pk"):
        people.setdefault(spelling.person, []).append(spelling)
    for name, spellings in people.items():
        # Where both books know someone, the member's name for them stays.
        keys = [person_key(name), *(spelling.key for spelling in spellings)]
        meant = next((known[key] for key in keys if key in known), name)
        new = [spelling.pk for spelling in spellings if spelling.key not in known]
        Spelling.objects.filter(pk__in=new).update(keeper=heir, person=meant)


def merge_warning(guest: Player, member: Player) -> str | None:
    warnings = []
    if link_of(guest):
        warnings.append(_("The link to this guest’s book will stop working."))
    if link_of(member) and book_of(guest).nights:
        warnings.append(_("Those who have the link to your book will see this guest’s nights."))
    return " ".join(warnings) or None


def export(player: Player) -> dict[str, Any]:
    link, games = link_of(player), one_device_seats(player).values("game")
    captions = Caption.objects.filter(Q(pad__keeper=player) | Q(game__in=games)).order_by("pk")
    return {
        "shared_since": link and link.created_at,
        "spellings": list(player.spellings.order_by("pk").values("written", "person")),
        "captions": list(captions.values("pad", "game", "title", "date", "names", "is_removed")),
        "nights": [
            {
                "pad" if night.is_pad else "game": night.id,
                "date": night.date,
                "title": night.title,
                "people": [score.person and score.person.name for score in night.scores],
                "totals": [score.total for score in night.scores],
                "places": [score.place for score in night.scores],
            }
            for night in book_of(player).nights
        ],
    }
