import secrets
from functools import partial
from pathlib import PurePath
from typing import Any

from django.core.files.storage import default_storage
from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models, transaction
from django.db.models.signals import post_delete, pre_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game
from rewards.serving import CLIPS_FOLDER, CLIPS_URL

MAX_CLIP_SECONDS = 60
TIP_SECONDS = 10


def new_clip_path(clip: "Clip", filename: str) -> str:
    """Random, so that a clip can be cached for good, and not found before its first day."""
    return f"{CLIPS_FOLDER}/{secrets.token_hex(16)}{PurePath(filename).suffix}"


class Audience(models.Model):
    views = models.PositiveIntegerField(_("views"), default=0, editable=False)
    completions = models.PositiveIntegerField(_("completions"), default=0, editable=False)

    class Meta:
        abstract = True


class ClipQuerySet(models.QuerySet["Clip"]):
    def showing(self) -> "ClipQuerySet":
        today = timezone.localdate()
        return self.filter(is_paused=False).exclude(first_day__gt=today).exclude(last_day__lt=today)


class Clip(Audience):
    title = models.CharField(
        _("title"), max_length=80, help_text=_("Players see it above the clip.")
    )
    file = models.FileField(_("video"), upload_to=new_clip_path)
    seconds = models.PositiveSmallIntegerField(
        _("length in seconds"),
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_CLIP_SECONDS)],
        help_text=_("How long a player must watch. Leave it empty for the video’s own length."),
    )
    sponsor_url = models.CharField(
        _("sponsor link"),
        max_length=500,
        blank=True,
        validators=[URLValidator(["https", "http"])],
        help_text=_("Optional. It is shown under the clip, and opens in a new tab."),
    )
    first_day = models.DateField(
        _("first day"), null=True, blank=True, help_text=_("Leave it empty to begin at once.")
    )
    last_day = models.DateField(
        _("last day"), null=True, blank=True, help_text=_("Leave it empty for no end.")
    )
    is_paused = models.BooleanField(
        _("paused"), default=False, help_text=_("A paused clip is not shown, whatever its days.")
    )

    objects = ClipQuerySet.as_manager()

    class Meta:
        verbose_name = _("clip")
        verbose_name_plural = _("clips")
        constraints = [
            models.CheckConstraint(
                name="clip_days_are_in_order",
                condition=models.Q(first_day__lte=models.F("last_day")),
                violation_error_message=_("The last day can’t be before the first."),
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def video_url(self) -> str:
        return CLIPS_URL + PurePath(self.file.name).name


class Feature(Audience):
    """One row: the switch, and the audience of Hops's tips. Without the row, it is on."""

    ONLY_ID = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID, editable=False)
    is_on = models.BooleanField(
        _("offer the extra roll"),
        default=True,
        help_text=_("When this is off, no table shows the button and no clip plays."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("on or off")
        constraints = [models.CheckConstraint(name="one_feature_row", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return gettext("The extra roll")


class Viewing(models.Model):
    """The latest clip that was started in one turn, and whether it earned its throw."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    turn = models.PositiveSmallIntegerField()
    """Counts the seat's own turns, so a box that is taken back returns to the same one."""
    clip = models.ForeignKey(Clip, null=True, blank=True, on_delete=models.SET_NULL)
    """None for a tip from Hops."""
    ends_at = models.DateTimeField()
    is_granted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_viewing_per_turn", fields=["game", "seat", "turn"])
        ]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.seat} turn {self.turn}"

    @property
    def seconds_left(self) -> float:
        return max(0.0, (self.ends_at - timezone.now()).total_seconds())


@receiver(post_delete, sender=Clip)
def discard_file(instance: Clip, **signal: Any) -> None:
    transaction.on_commit(partial(default_storage.delete, instance.file.name))


@receiver(pre_save, sender=Clip)
def discard_replaced_file(
    instance: Clip, update_fields: frozenset[str] | None, **signal: Any
) -> None:
    if update_fields is not None and "file" not in update_fields:
        return
    if before := Clip.objects.filter(pk=instance.pk).exclude(file=instance.file.name).first():
        discard_file(before)
