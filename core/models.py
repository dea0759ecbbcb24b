from django.db import models


class Job(models.Model):
    """A piece of pending work. `core.pending` makes the row, and deletes it when it is done."""

    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=640)
    """What the work is on, such as a game's id or a sheet with its house rules."""
    tries = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)
    """Set as a try begins, so that it also holds if the try kills its process."""

    class Meta:
        constraints = [models.UniqueConstraint(name="one_job_a_key", fields=["kind", "key"])]
        indexes = [models.Index(name="oldest_jobs", fields=["kind", "id"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Heartbeat(models.Model):
    """When a process of this kind last reached the database."""

    process = models.CharField(primary_key=True, max_length=10)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process
