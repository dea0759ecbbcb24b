import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cached_property, lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.labels import tell_apart
from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH, name_key
from core.faces import NOBODY, Face, bot_face, drawn_face, tell_faces_apart
from core.ids import ID_LENGTH
from core.ids import new_id as new_game_id  # Released migrations know it by this name.
from core.statements import Lookup
from games.fields import SetupField
from yatzy import dice, snapshot
from yatzy.game import ForfeitReason
from yatzy.game import Game as State
from yatzy.record import Entry
from yatzy.rules import Rules
from yatzy.setup import Allowed, Company, Setup


def new_secret() -> str:
    return secrets.token_hex(dice.SECRET_BYTES)


@lru_cache(maxsize=1024)
def _told_apart(*names: str) -> tuple[str, ...]:
    """Remembered, since every render of a table asks."""
    return tuple(tell_apart(names))


@lru_cache(maxsize=1024)
def _address_of(game_id: str) -> str:
    return reverse("game", args=[game_id])


class Mode(models.TextChoices):
    SOLO = "solo", _("Alone")
    BOTS = "bots", _("Against bots")
    LOCAL = "local", _("Around one device")
    ONLINE = "online", _("Online with friends")
    QUICK = "quick", _("Quick match")
    DAILY = "daily", _("The Daily")
    ARCHIVE = "archive", _("A past Daily")
    EVENT = "event", _("In an event")


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    CHAMPION = "champion", _("Champion")


LEVELS_THAT_NEED_A_TABLE = (Level.HARD, Level.CHAMPION)


class Pace(models.TextChoices):
    FAST = "fast", _("20 seconds a move")
    STEADY = "steady", _("60 seconds a move")
    DAYS = "days", _("3 days a turn")


TIME_ALLOWED: dict[str, timedelta] = {
    Pace.FAST: timedelta(seconds=20),
    Pace.STEADY: timedelta(seconds=60),
    Pace.DAYS: timedelta(days=3),
}
SHORT_PACES = (Pace.FAST, Pace.STEADY)
ONLINE_COMPANIES = (Company.FRIENDS, Company.STRANGERS)
OPEN_STATUSES = (Status.WAITING, Status.PLAYING)
HOST_SEAT = 0


class Round(models.Model):
    """Dice that several games share. Until it closes, each player gets one attempt at them."""

    secret = models.CharField(max_length=64, default=new_secret, unique=True, editable=False)
    closes_at = models.DateTimeField()
    setup: Setup = SetupField(editable=False)  # type: ignore[assignment]
    """What its attempts are played with."""
    perfect_total = models.PositiveSmallIntegerField(null=True, editable=False)
    """What perfect play scores on these dice, once it has been worked out."""

    def __str__(self) -> str:
        return f"Round {self.pk}"

    @property
    def is_closed(self) -> bool:
        """By the clock alone, so that it holds whether or not a task has run."""
        return self.closes_at <= timezone.now()

    @property
    def shown_secret(self) -> str | None:
        return self.secret if self.is_closed else None


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_game_id)
    setup: Setup = SetupField(editable=False)  # type: ignore[assignment]
    """How it is played. It is written once, when the game is made."""
    rules_key = models.CharField(max_length=32)
    mode = models.CharField(_("kind of game"), max_length=16, choices=Mode)
    """This and `rules_key` only name what the setup was made from."""
    round = models.ForeignKey(
        Round, null=True, blank=True, on_delete=models.PROTECT, related_name="games"
    )
    status = models.CharField(_("State"), max_length=16, choices=Status, default=Status.WAITING)
    seat_count = models.PositiveSmallIntegerField()
    pace = models.CharField(_("Pace"), max_length=16, choices=Pace, blank=True)
    """Empty in a game without a clock."""
    rated = models.BooleanField(_("Rated"), default=False)
    """It began as a rated game between members, and did not end with no person having thrown."""
    version = models.PositiveIntegerField(default=0)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    snapshot = models.JSONField(null=True, editable=False)
    """The engine's state, from the start of play. Read and write it through `state`."""
    last_entry = models.JSONField(null=True, editable=False)
    """The latest move, so that a table can tell of it without reading the moves."""
    awaited = models.JSONField(default=list, editable=False)
    """The seats whose players have yet to come to the table. Until they have, no clock runs."""
    due_at = models.DateTimeField(null=True, blank=True)
    """When the site must act by itself: move a bot, end a clock, or stop waiting for players."""
    remind_at = models.DateTimeField(null=True, blank=True)
    rematch = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(_("Began"), null=True, blank=True)
    finished_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(name="due", fields=["due_at"], condition=models.Q(due_at__isnull=False)),
            models.Index(
                name="to_remind", fields=["remind_at"], condition=models.Q(remind_at__isnull=False)
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="game_is_open_or_has_ended",
                condition=models.Q(status__in=OPEN_STATUSES, finished_at__isnull=True)
                | models.Q(finished_at__isnull=False, due_at__isnull=True)
                & ~models.Q(status__in=OPEN_STATUSES),
            )
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return _address_of(self.id)

    @staticmethod
    def group(game_id: str) -> str:
        """The name under which its sockets are told of changes."""
        return f"game.{game_id}"

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def state(self) -> State:
        """Before the start, empty sheets for those who are seated."""
        if self.snapshot is None:
            return State.start(self.setup, [bool(seat.bot) for seat in self.seating])
        # Keyed on the snapshot object, so that a refreshed row is decoded again.
        if self._decoded is None or self._decoded[0] is not self.snapshot:
            self._decoded = (self.snapshot, snapshot.load(self.snapshot, self.setup))
        return self._decoded[1]

    @state.setter
    def state(self, state: State) -> None:
        self.snapshot = snapshot.dump(state)
        self._decoded = (self.snapshot, state)

    _decoded: tuple[object, State] | None = None
    pushed_tables: Mapping[str, str] = {}
    """What was rendered for the push of this copy's change, so that its answer need not be."""

    @cached_property
    def seating(self) -> list["Seat"]:
        if "seats" in getattr(self, "_prefetched_objects_cache", ()):
            return list(self.seats.all())
        seats = _SEATS_OF_GAME.all(self.pk)
        for seat in seats:
            Seat.game.field.set_cached_value(seat, self)
        return seats

    @cached_property
    def challenged(self) -> list["Hold"]:
        """Everyone for whom a seat has been held, whatever they answered."""
        if self.setup.company is not Company.FRIENDS:
            return []
        if "holds" in getattr(self, "_prefetched_objects_cache", ()):
            return list(self.holds.all())
        return list(self.holds.select_related("player__user"))

    @property
    def held(self) -> list["Hold"]:
        if self.status != Status.WAITING:
            return []
        return [hold for hold in self.challenged if hold.answer == Answer.NONE_YET]

    @property
    def free_seats(self) -> int:
        """Those that anyone may take."""
        return self.seat_count - len(self.seating) - len(self.held)

    def hold_for(self, player: Player | None) -> "Hold | None":
        if player is None:
            return None
        return next((hold for hold in self.challenged if hold.player_id == player.pk), None)

    @property
    def entries(self) -> list[Entry]:
        """Its moves, as the record has them."""
        # A move may be stored while this runs, and must not get ahead of the state.
        return list(self.moves.filter(number__lte=self.version).values_list("entry", flat=True))

    @property
    def seat_names(self) -> tuple[str, ...]:
        """No two read alike, and none reads like the word for the viewer's own seat."""
        return _told_apart(*map(str, self.seating), gettext("You"))[:-1]

    @property
    def seat_faces(self) -> list[Face]:
        """No two are alike."""
        return tell_faces_apart(seat.face_at(self) for seat in self.seating)

    @property
    def has_short_clock(self) -> bool:
        return self.pace in SHORT_PACES

    @property
    def people_playing(self) -> list["Seat"]:
        """The seats that no bot holds."""
        played = self.state.seats
        return [seat for seat in self.seating if not (seat.bot or played[seat.index].forfeit)]

    @property
    def is_over(self) -> bool:
        return self.status not in OPEN_STATUSES

    @property
    def closes_at(self) -> datetime | None:
        """For dice that other games share: moves end, and the secret may be shown, only then."""
        if self.round_id is None or self.setup.allows(Allowed.AFTER_CLOSE):
            return None
        if not Game.round.is_cached(self):
            self.round = _ROUND.first(self.round_id)
        return self.round.closes_at if self.round else None

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes.fromhex(self.secret))

    @property
    def shown_secret(self) -> str | None:
        """The only way that the secret may leave the server."""
        still_shared = self.round is not None and not self.round.is_closed
        return self.secret if self.is_over and not still_shared else None

    @property
    def may_play_again(self) -> bool:
        everyone_exists = all(seat.bot or seat.player_id for seat in self.seating)
        was_played = self.is_over and self.started_at is not None
        return was_played and everyone_exists and self.setup.allows(Allowed.PLAY_AGAIN)

    def may_reclaim(self, seat: int) -> bool:
        timed_out = self.state.seats[seat].forfeit is ForfeitReason.TIMED_OUT
        return timed_out and self.setup.allows(Allowed.RECLAIM) and self.seating[seat].is_open

    def seats_of(self, player: Player | None) -> tuple[int, ...]:
        """Around one device, one player holds every seat."""
        if player is None:
            return ()
        return tuple(seat.index for seat in self.seating if seat.player_id == player.pk)


class Seat(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="seats"
    )
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    creature = models.CharField(max_length=16, blank=True, default="", db_default="")
    colour = models.CharField(max_length=16, blank=True, default="", db_default="")
    """Copies of the player's, like the name, so that a table reads no players."""
    bot = models.CharField(_("bot"), max_length=16, choices=Level, blank=True)
    assisted = models.BooleanField(_("Assisted"), default=False)
    is_open = models.BooleanField(default=True)
    """The game waits on this player's home page: it is not over, and they have not resigned."""
    wants_rematch = models.BooleanField(default=False)
    declined_rematch = models.BooleanField(default=False)
    rematch_offer_ends = models.DateTimeField(null=True, blank=True)
    """Until then, another's wish for a rematch is shown in this player's inbox."""
    total = models.PositiveSmallIntegerField(_("score"), null=True, blank=True)
    """Set when the game ends, like the place."""
    place = models.PositiveSmallIntegerField(pgettext_lazy("rank", "Place"), null=True, blank=True)

    class Meta:
        ordering = ["index"]
        indexes = [
            models.Index(name="open_seats", fields=["player"], condition=models.Q(is_open=True)),
            models.Index(
                name="rematch_offers",
                fields=["player", "rematch_offer_ends"],
                condition=models.Q(rematch_offer_ends__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(name="one_seat_per_index", fields=["game", "index"]),
            models.CheckConstraint(
                name="bot_is_no_player",
                condition=models.Q(bot="") | models.Q(player__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return self.name or gettext("Player %(number)d") % {"number": self.index + 1}

    def face_at(self, game: Game) -> Face:
        if self.bot:
            return bot_face(self.name)
        if self.player_id is None:
            return NOBODY
        if self.creature:
            return Face(self.creature, self.colour)
        if game.setup.on_one_device:
            return drawn_face(name_key(self.name) or self.index)
        return drawn_face(self.player_id)

    @property
    def recorded_name(self) -> str:
        """For records and downloads, which are the same in every language."""
        return self.name or f"Player {self.index + 1}"

    @property
    def display_name(self) -> str:
        """Told apart from the others at its table."""
        return self.game.seat_names[self.index]


class Answer(models.TextChoices):
    """What has become of a held seat."""

    NONE_YET = "none_yet"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


class Hold(models.Model):
    """A challenge: a seat at a waiting table that only one member may take."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="holds", db_index=False)
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="holds", db_index=False
    )
    answer = models.CharField(max_length=16, choices=Answer, default=Answer.NONE_YET)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(name="holds_by_answer", fields=["player", "answer"])]
        constraints = [models.UniqueConstraint(name="one_hold_a_player", fields=["game", "player"])]

    def __str__(self) -> str:
        return self.player.name if self.player else gettext("A former player")


_ROUND = Lookup(Round, "id")
_SEATS_OF_GAME = Lookup(Seat, "game_id")


class Move(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    """The version that this move gave the game."""
    entry = models.JSONField()
    """As it stands in the game's record."""
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_move_per_number", fields=["game", "number"])
        ]

    def __str__(self) -> str:
        return f"{self.game_id} move {self.number}"


class Ticket(models.Model):
    """One player's place in the queue for a quick match."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="ticket")
    rules_key = models.CharField(max_length=32)
    """The sheet that they would rather play."""
    other_sheets = models.JSONField(default=list, blank=True)
    """The keys of those that they take too."""
    stays = models.BooleanField(default=False)
    """The place is kept for a while after the page falls silent, and its player is then called."""
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    """When the player's page last said that it is still looking."""
    game = models.ForeignKey(
        Game, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )
    """The match, once there is one."""

    def __str__(self) -> str:
        return f"{self.player} for {self.rules_key}"

    @property
    def sheets(self) -> list[str]:
        return [self.rules_key, *self.other_sheets]


class OpenOffer(models.Model):
    """Lists a three-day table on the home page while it waits for players.

    The page names it by its own number, since the game's id would let anyone watch.
    """

    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Offer of {self.game_id}"
