from django.db import models
from django.utils.translation import gettext_lazy as _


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


class OwnSite(models.Model):
    """The one row of what the operator has chosen. Read it through `core.branding`."""

    own_name = models.CharField(_("The site’s name"), max_length=30, blank=True)
    announcement = models.CharField(_("Announcement"), max_length=200, blank=True)
    default_sheet = models.CharField(_("Default sheet"), max_length=32, blank=True)
    about = models.TextField(_("About this site"), max_length=5000, blank=True)
    logo = models.BinaryField(default=b"")
    """A PNG that the site has drawn itself. Here every process and every backup has it."""
    logo_digest = models.CharField(max_length=16, blank=True, editable=False)
    logo_width = models.PositiveSmallIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("name, logo and announcement")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)
