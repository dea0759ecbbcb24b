"""Following and blocking. Doing either twice changes nothing."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart
from accounts.models import Block, Follow, Player
from core.refusals import NotAllowed, NotFound, Refusal, TooMany
from friends import limits
from games.services import parting
from games.services.schedule import lock_players
from notices.services import inbox


@transaction.atomic
def follow(player: Player, member: Player) -> None:
    if member == player:
        raise Refusal(_("You can’t follow yourself."))
    _lock_both(player, member)
    if player.follows.filter(followed=member).exists():
        return
    if kept_apart(player.pk, [member.pk]):
        raise NotAllowed(_("You can’t follow %(name)s.") % {"name": member.name})
    if player.follows.count() >= limits.MAX_FOLLOWED:
        reason = _("You follow %(limit)d members already. Unfollow someone first.")
        raise TooMany(reason % {"limit": limits.MAX_FOLLOWED})
    limits.FOLLOWING.spend(player.pk)
    Follow.objects.create(follower=player, followed=member)


def unfollow(player: Player, member: Player) -> None:
    player.follows.filter(followed=member).delete()


def block(player: Player, other: Player) -> None:
    if other == player:
        raise Refusal(_("You can’t block yourself."))
    with transaction.atomic():
        _lock_both(player, other)
        if not player.blocks.filter(blocked=other).exists():
            if player.blocks.count() >= limits.MAX_BLOCKED:
                reason = _("You have blocked %(limit)d players already. Unblock someone first.")
                raise TooMany(reason % {"limit": limits.MAX_BLOCKED})
            limits.BLOCKING.spend(player.pk)
            Block.objects.create(blocker=player, blocked=other)
        pair = [player, other]
        Follow.objects.filter(follower__in=pair, followed__in=pair).delete()
        inbox.changed([player.pk, other.pk])
    # Games are locked before players, so this must wait until the players are let go.
    parting.part(blocker=player, blocked=other)


@transaction.atomic
def unblock(player: Player, block_id: int) -> None:
    blocks = player.blocks.filter(pk=block_id)
    inbox.changed([player.pk, *blocks.values_list("blocked", flat=True)])
    blocks.delete()


def _lock_both(player: Player, other: Player) -> None:
    """So that a follow, a challenge and a block of one pair take turns."""
    lock_players([player.pk, other.pk])
    if Player.objects.filter(pk__in=[player.pk, other.pk]).count() < 2:
        raise NotFound(_("That player has left the site."))
