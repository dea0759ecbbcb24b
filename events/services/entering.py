"""What an entrant does: join, play and leave."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart
from accounts.models import Player
from accounts.services import name_guest
from core.refusals import NotAllowed, Refusal, TooMany
from events import limits
from events.models import Entrant, Event, Go, Presence
from events.selectors import entry_of, may_organise, next_round
from events.services.locking import locked_running_event
from games.models import Game, Mode
from notices.services import inbox
from rounds import services as rounds


@transaction.atomic
def join(event: Event, player: Player, *, name: str = "") -> Entrant:
    """Joining twice changes nothing. Whoever comes back after leaving has their results again."""
    player = rounds.require_player(player)
    entrant = entry_of(event, player)
    if entrant and entrant.is_present:
        return entrant
    event = locked_running_event(event)
    _require_not_removed(entrant)
    is_blocked = not event.circle_id and kept_apart(player.pk, [event.organiser_id])
    if is_blocked or not (event.is_joinable or may_organise(event, player)):
        raise NotAllowed(_("This event takes no more players."))
    require_room(event, is_new=entrant is None)
    entered = player.entries.present().filter(event__in=Event.objects.running())
    if entered.count() >= limits.MAX_ENTERED:
        reason = _("You are in %(limit)d events already. Leave one first.")
        raise TooMany(reason % {"limit": limits.MAX_ENTERED})
    name_guest(player, name)
    inbox.changed([player.pk])
    return event.entrants.update_or_create(player=player, defaults={"presence": Presence.IN})[0]


def require_room(event: Event, *, is_new: bool) -> None:
    """`event` is locked."""
    is_worn_out = is_new and event.entrants.count() >= limits.MAX_ENTRIES
    if is_worn_out or event.entrants.present().count() >= limits.MAX_ENTRANTS:
        reason = _("This event is full: it has room for %(limit)d players.")
        raise NotAllowed(reason % {"limit": limits.MAX_ENTRANTS})


@transaction.atomic
def leave(event: Event, player: Player) -> None:
    """Their attempts stay theirs, so coming back gives no second try."""
    entry = locked_running_event(event).entrants.present().filter(player=player)
    entry.update(presence=Presence.LEFT)
    inbox.changed([player.pk])


@transaction.atomic
def play(event: Event, player: Player | None) -> Game:
    """The entrant's game in their first open round that is not over for them."""
    # Under the player's lock, which a second start and a merge must wait for.
    entrant = entry_of(event, rounds.require_player(player)) if player else None
    _require_not_removed(entrant)
    if event.has_ended:
        raise Refusal(_("This event has ended."))
    if player is None or entrant is None or not entrant.is_present:
        raise NotAllowed(_("Join the event first."))
    due = next_round(event, player)
    game = None
    if due:
        game = rounds.start_attempt(round=due.stage.round, player=player, mode=Mode.EVENT)
    if due is None or game is None:
        raise Refusal(_("There is no round for you to play right now."))
    Go.objects.get_or_create(entrant=entrant, stage=due.stage, defaults={"attempt": game.attempt})
    return game


def _require_not_removed(entrant: Entrant | None) -> None:
    if entrant and entrant.is_removed:
        raise NotAllowed(_("The organiser has removed you from this event."))
