from django.db import models

from games.models import Game, Seat


class StoredReview(models.Model):
    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE, related_name="+")
    format = models.PositiveSmallIntegerField()
    facts = models.JSONField(default=dict)
    """As `yatzy.review.storing` writes them."""
    perfect_scores = models.JSONField(default=list)
    """By seat: what perfect play makes of its dice."""

    def __str__(self) -> str:
        return f"Review of {self.game_id}"


class ReviewedSeat(models.Model):
    """How one person played one game, for their profile.

    It names no player: it follows its seat when a guest signs in or a member leaves.
    """

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE, related_name="+")
    finished_at = models.DateTimeField()
    hidden_until = models.DateTimeField()
    """From others, who may not have played these dice yet."""
    luck = models.FloatField(null=True)
    """None where the dice could have been known. Like the accuracy, only for a standard setup."""
    accuracy = models.FloatField(null=True)
    """None where the choices were not the player's own."""
    habits = models.JSONField(default=dict)
    """By kind of mistake: the number and the loss of each such decision, the costliest first."""

    class Meta:
        db_table = "reviews_performance"  # As backups name it.
        constraints = [
            models.CheckConstraint(
                name="accuracy_is_0_to_100", condition=models.Q(accuracy__range=(0, 100))
            )
        ]

    def __str__(self) -> str:
        return f"Review of seat {self.seat_id}"
