"""Only what a keeper adds is stored. All else is worked out from their pads and games."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH
from core.ids import ID_LENGTH, new_id
from games.models import Game
from scorepad.models import ScorePad

MAX_TITLE_LENGTH = 60


class Caption(models.Model):
    """What the keeper wrote beside one night's sheet."""

    pad = models.OneToOneField(ScorePad, null=True, on_delete=models.CASCADE)
    game = models.OneToOneField(Game, null=True, on_delete=models.CASCADE)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    date = models.DateField(null=True)
    """In place of the day on which it was finished."""
    names = models.JSONField(default=list)
    """For a game, in place of its seats' own where they are not empty. A pad is mended itself."""
    is_removed = models.BooleanField(default=False)
    """A game that was taken out of the book. A pad is deleted instead."""

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="caption_is_of_pad_or_game",
                condition=models.Q(pad__isnull=True) ^ models.Q(game__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return self.title


class Spelling(models.Model):
    """Whom a name stands for, once the keeper has merged or renamed someone.

    The person's own name has a row too, so one row never leads on to another.
    """

    keeper = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="spellings", db_index=False
    )
    key = models.TextField()
    """The `name_key` of `written`."""
    written = models.CharField(max_length=MAX_NAME_LENGTH)
    person = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_person_per_spelling", fields=["keeper", "key"])
        ]

    def __str__(self) -> str:
        return f"{self.written} is {self.person}"


class ShareLink(models.Model):
    """Whoever has it may read the keeper's book."""

    token = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    keeper = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The book of {self.keeper}"

    def get_absolute_url(self) -> str:
        return reverse("book", kwargs={"token": self.token})
