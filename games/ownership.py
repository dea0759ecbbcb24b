"""What becomes of a player's games when they sign up, merge, are renamed or go."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext, ngettext

from accounts.models import Player
from games.models import (
    HOST_SEAT,
    ONLINE_COMPANIES,
    OPEN_STATUSES,
    Answer,
    Game,
    Hold,
    Move,
    OpenOffer,
    Seat,
    Status,
    Ticket,
)
from games.selectors import running_clock
from games.services import arrivals, lobby, matchmaking, play
from notices.services import inbox
from yatzy.setup import Company


def lock(player: Player, heir: Player | None) -> None:
    """Ended games too, since a rematch locks one and then its players."""
    tickets = Ticket.objects.filter(player__in=[player, heir])
    # For an OR of two subqueries, PostgreSQL would read every game.
    seated, invited = (rows.order_by().values("game") for rows in (player.seats, player.holds))
    games = Game.objects.filter(pk__in=seated.union(invited))
    for rows in (tickets, games):
        list(rows.select_for_update(no_key=True).order_by("pk").values("pk"))


def update(player: Player, former_name: str) -> None:
    """Around one device the seats are other people's too, so only the old name is replaced."""
    own = ~Q(game__setup__company=Company.ONE_DEVICE)
    if former_name:
        own |= Q(name=former_name)
    _change_seats(player.seats.filter(own).exclude(name=player.name), name=player.name)
    _copy_face(player)
    if former_name:
        for game in _locked_lobbies(player.holds.all()):
            play.save_change(game)
        challenged = Hold.objects.filter(game__seats__player=player, answer=Answer.NONE_YET)
        inbox.changed(challenged.values_list("player", flat=True))


def leave_tables(player: Player, heir: Player | None) -> None:
    """Get up from the tables where nobody can take over the seat."""
    for game in _locked_open_games(player.seats.all()):
        can_be_inherited = heir is not None and not game.seats_of(heir)
        if can_be_inherited and (hold := game.hold_for(heir)) and hold in game.held:
            lobby.note_answer(hold, Answer.ACCEPTED)  # They took a free seat before signing in.
        if can_be_inherited or not game.seats_of(player):
            continue
        if not game.setup.is_online:
            play.end(game, Status.ABANDONED)
        elif game.status == Status.PLAYING:
            play.give_up(game=game, player=player)
        elif heir and HOST_SEAT in game.seats_of(player):
            lobby.leave(game=game, player=heir)  # The table stays, and the heir will be its host.
        else:
            lobby.leave(game=game, player=player)
    for game in _locked_lobbies(player.holds.all()):
        if (hold := game.hold_for(player)) and hold in game.held:
            lobby.remove_seat(game, hold, Answer.WITHDRAWN)


def leave(player: Player, heir: Player | None) -> None:
    if heir:
        _hand_over(player, heir)
        return
    # Online games are other people's too, and stay whole. The rest were the player's alone.
    played = Game.objects.filter(pk__in=player.seats.values("game"))
    played.exclude(setup__company__in=ONLINE_COMPANIES).only("pk").delete()
    _vacate(player.seats.all())


def worth_keeping() -> Exists:
    """A finished game, one that is under way, or a place at an online table."""
    begun = Exists(Move.objects.filter(game=OuterRef("game")))
    to_come_back_to = Q(is_open=True) & (Q(game__setup__company__in=ONLINE_COMPANIES) | begun)
    seats = Seat.objects.filter(player=OuterRef("pk"))
    return Exists(seats.filter(Q(game__status=Status.FINISHED) | to_come_back_to))


def belongings(guest: Player) -> list[str]:
    counts = guest.seats.aggregate(
        running=Count("game", distinct=True, filter=Q(is_open=True)),
        past=Count("game", distinct=True, filter=Q(is_open=False)),
    )
    running, past = counts["running"], counts["past"]
    phrases = [
        (running, ngettext("%(count)d game in progress", "%(count)d games in progress", running)),
        (past, ngettext("%(count)d past game", "%(count)d past games", past)),
    ]
    return [phrase % {"count": count} for count, phrase in phrases if count]


def export_waiting(player: Player) -> dict[str, object]:
    ticket = Ticket.objects.filter(player=player).values(
        "rules_key", "other_sheets", "stays", "created_at", "seen_at", "game"
    )
    offers = OpenOffer.objects.filter(game__seats__player=player, game__seats__index=HOST_SEAT)
    return {
        "quick_match": ticket.first(),
        "open_offers": list(offers.order_by("pk").values_list("game", flat=True)),
    }


def merge_warning(guest: Player, member: Player) -> str | None:
    shared = guest.seats.filter(game__in=member.seats.values("game"))
    if shared.filter(game__status=Status.PLAYING).exists():
        return gettext(
            "You are playing against this guest right now. If you take the games, you keep your own"
            " seat there and a bot takes the guest’s."
        )
    if shared.exists():
        return gettext("Where you and this guest sat at one table, you keep only your own seat.")
    return None


def _hand_over(guest: Player, member: Player) -> None:
    """Where both sat at one table, the member keeps their own seat and the guest's is nobody's."""
    _vacate(guest.seats.filter(game__in=member.seats.values("game")))
    _hand_over_ticket(guest, member)
    if running_clock(member.pk) and (second := running_clock(guest.pk)):
        arrivals.hold(game=second, player=guest)
    _change_seats(guest.seats.filter(game__setup__company=Company.ONE_DEVICE), player=member)
    _change_seats(guest.seats.all(), player=member, name=member.name)
    _copy_face(member)


def _copy_face(player: Player) -> None:
    """It raises no version, so it spoils nobody's move. Tables show it with their next change."""
    own = ~Q(game__setup__company=Company.ONE_DEVICE)
    if player.name:
        own |= Q(name=player.name)
    face = player.face._asdict()
    player.seats.filter(own).exclude(**face).update(**face)


def _hand_over_ticket(guest: Player, member: Player) -> None:
    """A player has one ticket, so one that leads to a running match is the one to keep."""
    if Ticket.objects.filter(player=guest).exists() and not matchmaking.cancel(member):
        Ticket.objects.filter(player=guest).update(player=member)


def _vacate(seats: QuerySet[Seat]) -> None:
    nameless = {"name": "", "creature": "", "colour": ""}
    _change_seats(seats, player=None, is_open=False, wants_rematch=False, **nameless)


def _change_seats(seats: QuerySet[Seat], **fields: object) -> None:
    running = _locked_open_games(seats)
    # There may be thousands of ended games, and few are open in a browser: those poll.
    ended = Game.objects.filter(pk__in=seats.values("game")).exclude(status__in=OPEN_STATUSES)
    ended.update(version=F("version") + 1)
    seats.update(**fields)
    for game in running:
        play.save_change(game)


def _locked_lobbies(holds: QuerySet[Hold]) -> list[Game]:
    games = Game.objects.filter(pk__in=holds.values("game"), status=Status.WAITING)
    return list(games.select_for_update().order_by("pk"))


def _locked_open_games(seats: QuerySet[Seat]) -> list[Game]:
    games = Game.objects.filter(pk__in=seats.values("game"), status__in=OPEN_STATUSES)
    return list(games.select_for_update().order_by("pk"))
