from typing import Any, ClassVar, cast

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_NAME_LENGTH, name_key, validate_member_name
from core.faces import Colour, Creature, Face, drawn_face
from core.ids import ID_LENGTH, new_id

# Begins the name of a row that only holds a deleted member's entries in the admin log.
DELETED_STAFF_PREFIX = "deleted #"
MAX_INVITATION_NOTE_LENGTH = 60


class NameKeyField(models.TextField[str, str]):
    """Follows the row's `username`. SQLite folds the case of ASCII only, so Python does it."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        key = name_key(cast("User", model_instance).username)
        setattr(model_instance, self.attname, key)
        return key


class Members(UserManager["User"]):
    def living(self) -> models.QuerySet["User"]:
        return self.exclude(username__startswith=DELETED_STAFF_PREFIX)

    def named(self, name: str) -> models.QuerySet["User"]:
        """Whatever the case."""
        return self.living().filter(name_key=name_key(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A member's credentials. All that has to do with playing hangs on their `Player`."""

    username = models.CharField(
        _("name"), max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_member_name]
    )
    name_key = NameKeyField(unique=True, editable=False)
    language = models.CharField(max_length=15, blank=True, editable=False)
    """Of pages and email. It is the one in which they first signed in, until they choose."""

    objects: ClassVar[Members] = Members()

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")


class FormerName(models.Model):
    """A name that staff replaced. Its member can still sign in with it, and nobody can take it."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="former_names")
    name_key = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.name_key


class Challengers(models.TextChoices):
    ANYONE = "anyone", _("Any member")
    FOLLOWED = "followed", _("Only those I follow")
    NOBODY = "nobody", _("Nobody")


class Theme(models.TextChoices):
    DEVICE = "device", _("Like my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


DARK_MEDIA: dict[str, str] = {
    Theme.DEVICE: "(prefers-color-scheme: dark)",
    Theme.LIGHT: "not all",
    Theme.DARK: "screen",
}
"""When the dark colours apply, as a media query."""


class DiceStyle(models.TextChoices):
    IVORY = "ivory", _("Ivory")
    CHERRY = "cherry", _("Cherry")
    MIDNIGHT = "midnight", _("Midnight")
    WOOD = "wood", _("Wood")
    RAINBOW = "rainbow", _("Rainbow")


class Invitations(models.Manager["Invitation"]):
    def holding(self) -> models.QuerySet["Invitation"]:
        return self.filter(
            revoked_at=None, expires_at__gt=timezone.now(), uses__lt=models.F("most_uses")
        )


class Invitation(models.Model):
    """It counts those who sign up with it, and doesn't keep who they are."""

    token = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True, editable=False)
    note = models.CharField(_("Who it is for"), max_length=MAX_INVITATION_NOTE_LENGTH)
    most_uses = models.PositiveSmallIntegerField()
    uses = models.PositiveSmallIntegerField(default=0)
    expires_at = models.DateTimeField(_("Expires"))
    revoked_at = models.DateTimeField(null=True)

    objects = Invitations()

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")
        default_permissions = ("view", "add", "change")

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])

    @property
    def is_used_up(self) -> bool:
        return self.uses >= self.most_uses

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class Player(models.Model):
    """Someone who has played: a member, or a guest who is known only by a cookie."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        verbose_name=_("member"),
    )
    guest_key = models.CharField(max_length=64, null=True, blank=True, unique=True, editable=False)
    """The SHA-256 of the guest's cookie, so that a copy of the database can't pose as them."""
    guest_name = models.CharField(_("name as a guest"), max_length=MAX_NAME_LENGTH, blank=True)
    last_seen_at = models.DateTimeField(_("last seen"), default=timezone.now, db_index=True)
    last_start = models.JSONField(default=dict, blank=True)
    """What the home page's form held when it last started a game."""

    is_private = models.BooleanField(_("Private profile"), default=False)
    shows_online = models.BooleanField(_("Show when I am online"), default=True, db_default=True)
    challengers = models.CharField(
        _("Who may challenge me"),
        max_length=16,
        choices=Challengers,
        default=Challengers.ANYONE,
        db_default=Challengers.ANYONE,
    )

    creature = models.CharField(
        _("Creature"), max_length=16, choices=Creature, default="", db_default=""
    )
    colour = models.CharField(_("Colour"), max_length=16, choices=Colour, default="", db_default="")
    """Read both through `face`. They are empty in a row that is older than faces."""
    theme = models.CharField(
        _("Light or dark"),
        max_length=16,
        choices=Theme,
        default=Theme.DEVICE,
        db_default=Theme.DEVICE,
    )
    dice_style = models.CharField(
        _("Dice"),
        max_length=16,
        choices=DiceStyle,
        default=DiceStyle.IVORY,
        db_default=DiceStyle.IVORY,
    )

    sorted_dice = models.BooleanField(_("Sort the dice"), default=False, db_default=False)
    vibration = models.BooleanField(_("Vibration"), default=False, db_default=False)
    sound = models.BooleanField(_("Sound"), default=True)
    ask_before_every_box = models.BooleanField(_("Ask before every box"), default=False)
    fast_bots = models.BooleanField(_("Fast bots"), default=False)
    keyboard_shortcuts = models.BooleanField(_("Keyboard shortcuts"), default=True)
    reactions = models.BooleanField(_("Show reactions"), default=True)
    email_reminders = models.BooleanField(_("Email me in three-day games"), default=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.CheckConstraint(
                name="player_is_member_or_guest",
                condition=models.Q(user__isnull=True) ^ models.Q(guest_key__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return self.name or gettext("Guest %(number)d") % {"number": self.pk}

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None:  # The face that they were shown before they had a row stays theirs.
            self.creature, self.colour = self.face
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        """Empty for a guest who has given none."""
        return self.user.username if self.user else self.guest_name

    @property
    def face(self) -> Face:
        drawn = drawn_face(self.pk or self.guest_key or f"member {self.user_id}")
        return Face(self.creature or drawn.creature, self.colour or drawn.colour)

    @property
    def dark_media(self) -> str:
        return DARK_MEDIA[self.theme]

    def face_for(self, name: str) -> Face:
        """Of someone at this player's pad or device, who may be the player."""
        key = name_key(name)
        return self.face if key == name_key(self.name) else drawn_face(key)


class Block(models.Model):
    """Keeps two players apart, in both directions. Only the blocker is told of it."""

    blocker = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="blocked_by")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_block_per_pair", fields=["blocker", "blocked"]),
            models.CheckConstraint(
                name="nobody_blocks_themselves", condition=~models.Q(blocker=models.F("blocked"))
            ),
        ]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"


class Follow(models.Model):
    """Between members. It is here because a challenge asks whom its receiver follows."""

    follower = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="follows", db_index=False
    )
    followed = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="followed_by")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_follow_per_pair", fields=["follower", "followed"]),
            models.CheckConstraint(
                name="nobody_follows_themselves", condition=~models.Q(follower=models.F("followed"))
            ),
        ]

    def __str__(self) -> str:
        return f"{self.follower_id} follows {self.followed_id}"
