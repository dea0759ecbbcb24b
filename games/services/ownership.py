"""What becomes of a player's games when they sign up, merge, are renamed or go.

These receive the signals of `accounts.hooks`, inside the transaction that sends them.
"""

from django.db.models import F, Q, QuerySet

from accounts.models import Player
from games.models import ONLINE_MODES, OPEN_STATUSES, Game, Mode, Seat, Status, Ticket
from games.selectors import running_clock
from games.services import arrivals, lobby, matchmaking, play


def lock_tables(*, player: Player, heir: Player | None, **_: object) -> None:
    """Ended games too, since a rematch locks one and then its players."""
    tickets = Ticket.objects.filter(player__in=[player, heir])
    games = Game.objects.filter(pk__in=player.seats.values("game"))
    for rows in (tickets, games):
        list(rows.select_for_update(no_key=True).order_by("pk").values("pk"))


def name_seats(*, player: Player, old_name: str = "", **_: object) -> None:
    """Around one device the seats are other people's too, so only the old name is replaced."""
    own = ~Q(game__mode=Mode.LOCAL)
    if old_name:
        own |= Q(name=old_name)
    _change_seats(player.seats.filter(own).exclude(name=player.name), name=player.name)


def leave_tables(*, player: Player, heir: Player | None, **_: object) -> None:
    """Get up from the tables where nobody can take over the seat."""
    for game in _locked_open_games(player.seats.all()):
        can_be_inherited = heir is not None and not game.seats_of(heir)
        if can_be_inherited or not game.seats_of(player):
            continue
        if not game.is_online:
            play.end(game, Status.ABANDONED)
        elif game.status == Status.PLAYING:
            play.give_up(game=game, player=player)
        elif heir and lobby.HOST_SEAT in game.seats_of(player):
            lobby.leave(game=game, player=heir)  # The table stays, and the heir will be its host.
        else:
            lobby.leave(game=game, player=player)


def hand_over(*, guest: Player, member: Player, **_: object) -> None:
    """Where both sat at one table, the member keeps their own seat and the guest's is nobody's."""
    _vacate(guest.seats.filter(game__in=member.seats.values("game")))
    _hand_over_ticket(guest, member)
    if running_clock(member.pk) and (second := running_clock(guest.pk)):
        arrivals.hold(game=second, player=guest)
    _change_seats(guest.seats.filter(game__mode=Mode.LOCAL), player=member)
    _change_seats(guest.seats.all(), player=member, name=member.name)


def forget(*, player: Player, **_: object) -> None:
    """Online games are other people's too, and stay whole. The rest were the player's alone."""
    alone = Game.objects.filter(pk__in=player.seats.values("game")).exclude(mode__in=ONLINE_MODES)
    alone.only("pk").delete()
    _vacate(player.seats.all())


def _hand_over_ticket(guest: Player, member: Player) -> None:
    """A player has one ticket, so one that leads to a running match is the one to keep."""
    if Ticket.objects.filter(player=guest).exists() and not matchmaking.cancel(member):
        Ticket.objects.filter(player=guest).update(player=member)


def _vacate(seats: QuerySet[Seat]) -> None:
    _change_seats(seats, player=None, name="", is_open=False, wants_rematch=False)


def _change_seats(seats: QuerySet[Seat], **fields: object) -> None:
    running = _locked_open_games(seats)
    # There may be thousands of ended games, and few are open in a browser: those poll.
    ended = Game.objects.filter(pk__in=seats.values("game")).exclude(status__in=OPEN_STATUSES)
    ended.update(version=F("version") + 1)
    seats.update(**fields)
    for game in running:
        play.save_change(game)


def _locked_open_games(seats: QuerySet[Seat]) -> list[Game]:
    games = Game.objects.filter(pk__in=seats.values("game"), status__in=OPEN_STATUSES)
    return list(games.select_for_update().order_by("pk"))
