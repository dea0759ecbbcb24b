"""A table with seats that are held for members, and their answers. `lobby.join` accepts."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import NotAllowed, Refusal, Stale
from games import limits
from games.challengers import reason_to_refuse
from games.models import HOST_SEAT, Answer, Game, Hold, Mode, Status
from games.services import creation, lobby, schedule
from notices.services import inbox
from yatzy.rules import Rules
from yatzy.setup import Allowed, setup_for


def require_member(player: Player) -> None:
    if player.user_id is None:
        raise NotAllowed(_("Only members can challenge. Sign in, or send a link to a table."))


@transaction.atomic
def challenge(
    *,
    player: Player,
    opponents: Sequence[Player],
    rules: Rules,
    seat_count: int,
    pace: str,
    rated: bool = False,
) -> Game:
    """Seats beyond the player's and the opponents' are free for anyone with the link."""
    require_member(player)
    ids = [opponent.pk for opponent in opponents]
    # A block or a deletion then comes either before this, or after it and finds the table.
    schedule.lock_players([player.pk, *ids])
    current = Player.objects.select_related("user").in_bulk(ids)
    if len(current) < len(ids):
        raise Refusal(_("No member has that name."))
    for opponent in current.values():
        if reason := reason_to_refuse(player, opponent):
            raise Refusal(reason) if opponent == player else NotAllowed(reason)
        limits.require_room_for_challenge(player, opponent)
    limits.require_room_for_table(player)
    limits.CHALLENGING.spend(player.pk)

    setup = setup_for(Mode.ONLINE, rules)
    game = creation.create_game(
        rules=rules,
        mode=Mode.ONLINE,
        setup=replace(setup, allowed=setup.allowed | {Allowed.RATING}) if rated else setup,
        seats=[creation.person(player)],
        seat_count=seat_count,
        pace=pace,
    )
    game.challenged = Hold.objects.bulk_create(Hold(game=game, player=current[pk]) for pk in ids)
    inbox.tell(ids, "challenge", game.id)
    return game


def decline(*, game: Game, player: Player | None) -> None:
    """`game` must be locked. If the challenge has gone already, nothing changes."""
    hold = game.hold_for(player)
    if hold is None:
        raise NotAllowed(_("No seat is held for you at this table."))
    if hold.answer == Answer.ACCEPTED:
        raise Stale(_("You have accepted already."))
    if hold in game.held:
        lobby.remove_seat(game, hold, Answer.DECLINED)


def withdraw(*, game: Game, player: Player, hold_id: int | None = None) -> None:
    """One held seat, or else the whole table. `game` must be locked."""
    if HOST_SEAT not in game.seats_of(player) or not game.challenged:
        raise NotAllowed(_("Only whoever made a challenge can withdraw it."))
    if game.snapshot is not None:
        raise Stale(_("The game has started in the meantime, and you still have your seat."))
    if game.status != Status.WAITING:
        return
    if hold_id is None:
        lobby.close(game, Answer.WITHDRAWN)
        return
    hold = next((hold for hold in game.challenged if hold.pk == hold_id), None)
    if hold is None:
        raise Refusal(_("No such seat is held at this table."))
    if hold.answer == Answer.ACCEPTED:
        raise Stale(_("%(name)s has accepted already.") % {"name": hold})
    if hold in game.held:
        lobby.remove_seat(game, hold, Answer.WITHDRAWN)
