from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import locked_player
from core.refusals import Refusal, Stale
from houses.models import MOST_KEPT
from houses.selectors import Shelf
from yatzy.house import house_of
from yatzy.rules import Rules


@transaction.atomic
def keep(player: Player, rules: Rules, name: str, *, replace: bool = False) -> None:
    """Keeping a set again renames it. With `replace`, it takes the place of its namesake."""
    if locked_player(player) is None:
        raise Stale(_("That page is out of date. Reload it and try again."))
    shelf = Shelf(player)
    if namesake := shelf.namesake(rules, name):
        if not replace:
            raise Refusal(_("You keep other rules under that name. Replace them, or pick another."))
        namesake.delete()
    elif len(shelf.kept) >= MOST_KEPT and not shelf.find(rules):
        problem = _("You can keep %(most)d sets of rules. Delete one to make room for this.")
        raise Refusal(problem % {"most": MOST_KEPT})
    player.kept_rules.update_or_create(
        rules_key=rules.key,
        house=house_of(rules),
        defaults={"name": name, "kept_at": timezone.now()},
    )


def forget(player: Player, rules: Rules) -> None:
    player.kept_rules.filter(rules_key=rules.key, house=house_of(rules)).delete()
