"""Open offers: three-day tables that anyone may join from the home page.

An offer is withdrawn, and expires, with its table.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import TooMany
from games import waiting
from games.models import HOST_SEAT, Game, OpenOffer
from games.services import lobby, play
from notices.services import inbox

MAX_OPEN_OFFERS = 3


def publish(*, game: Game, host: Player) -> None:
    """Call inside the transaction that makes the game, with the host locked."""
    own = waiting.open_offers().filter(game__seats__player=host, game__seats__index=HOST_SEAT)
    if own.count() >= MAX_OPEN_OFFERS:
        reason = _("You have %(limit)d open offers already. Withdraw one on the home page first.")
        raise TooMany(reason % {"limit": MAX_OPEN_OFFERS})
    OpenOffer.objects.create(game=game)
    inbox.changed_for_everyone()


@transaction.atomic
def take(*, player: Player, offer_id: int) -> Game | None:
    """None if it is no longer on offer to this player. Taking it again changes nothing."""
    offer = OpenOffer.objects.filter(pk=offer_id).first()
    if offer is None:
        return None
    with play.locked(offer.game_id) as game:
        if game.seats_of(player) and not game.is_over:
            return game
        if not waiting.offers_for(player).filter(pk=offer_id).exists():
            return None
        lobby.join(game=game, player=player)
    return game
