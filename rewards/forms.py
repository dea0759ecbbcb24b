from math import ceil
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.template.defaultfilters import floatformat
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from core.forms import OnlyChanges
from games.forms import MoveForm
from rewards import video
from rewards.models import MAX_CLIP_SECONDS, Clip
from rewards.serving import MAX_CLIP_BYTES, MAX_CLIP_MEGABYTES

_TOO_LARGE = format_lazy(_("A clip may be at most {size} MB."), size=MAX_CLIP_MEGABYTES)
_FILE_HELP = format_lazy(
    _("MP4 or WebM, at most {size} MB. An MP4 with H.264 video plays on the most phones."),
    size=MAX_CLIP_MEGABYTES,
)
_CHOOSE_AGAIN = _(
    "The new video is not saved yet. Choose it again, or leave this page to keep the old one."
)


class WatchForm(MoveForm):
    tip = forms.BooleanField(required=False, widget=forms.TextInput)


class ClipForm(OnlyChanges):
    file = forms.FileField(
        label=_("Video"),
        help_text=_FILE_HELP,
        widget=forms.FileInput(
            {
                "accept": "video/mp4,video/webm",
                "data-max-bytes": MAX_CLIP_BYTES,
                "data-too-large": _TOO_LARGE,
            }
        ),
    )
    awaits_video = forms.BooleanField(required=False, widget=forms.HiddenInput)
    """A browser forgets the chosen file when the form is refused, and the old one would stay."""
    _video: video.Video | None = None

    class Meta:
        model = Clip
        fields = ["title", "file", "seconds", "sponsor_url", "first_day", "last_day", "is_paused"]

    class Media:
        js = ["js/rewards/upload.js"]

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and self.files.get("file") and self.instance.pk:
            self.data = {**dict(self.data.items()), "awaits_video": True}
            if not self.has_error("file"):
                self.add_error("file", _CHOOSE_AGAIN)

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if not isinstance(file, UploadedFile):
            if self["awaits_video"].data == "True":
                raise forms.ValidationError(_CHOOSE_AGAIN)
            return file
        if (file.size or 0) > MAX_CLIP_BYTES:
            raise forms.ValidationError(_TOO_LARGE)
        try:
            self._video = video.examine(file.read())
        except video.NotPlayable as error:
            raise forms.ValidationError(str(error)) from error
        # The name decides the type that it is served as, so it must follow the content.
        file.name = f"clip.{self._video.extension}"
        return file

    def clean_sponsor_url(self) -> str:
        url: str = self.cleaned_data["sponsor_url"]
        return f"https://{url}" if url and ":" not in url else url

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        if not (self.has_error("file") or self.has_error("seconds")):
            try:
                self.cleaned_data["seconds"] = self._seconds_to_watch()
            except forms.ValidationError as error:
                self.add_error("seconds", error)
        return cleaned

    def _seconds_to_watch(self) -> int:
        seconds: int | None = self.cleaned_data["seconds"]
        is_as_it_was = "seconds" not in self.changed_data
        if seconds and is_as_it_was and not self._video:
            return seconds
        length = self._video_length()
        if length and is_as_it_was:
            seconds = None  # That was the old video's.
        if seconds is not None:
            if length and seconds > ceil(length):
                problem = _("The video ends sooner than that: at %(length)s seconds.")
                raise forms.ValidationError(problem % {"length": floatformat(length, 1)})
            return seconds
        if not length:
            raise forms.ValidationError(_("This video doesn’t say how long it is. Give a length."))
        return min(max(1, round(length)), MAX_CLIP_SECONDS)

    def _video_length(self) -> float | None:
        if self._video:
            return self._video.seconds
        try:
            with self.instance.file.open("rb") as stored:
                return video.length_of(stored.read())
        except OSError:
            return None
