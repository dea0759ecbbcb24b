from django.db import models

from games.models import Seat


class TaughtSeat(models.Model):
    """A seat whose Teach me switch is on. `Seat.assisted` remembers that it ever was."""

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.seat)
