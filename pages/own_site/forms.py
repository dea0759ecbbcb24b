from hashlib import sha256
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from PIL.Image import Image

from core.forms import LineField, OnlyChanges
from core.models import OwnSite
from pages.own_site import logo
from yatzy.rules import RULES


class ParagraphsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


class OwnSiteForm(OnlyChanges):
    new_logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=format_lazy(
            _("PNG, JPEG, WebP or GIF, up to {limit} MB. Square is best."),
            limit=logo.MOST_MEGABYTES,
        ),
    )
    drops_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    default_sheet = forms.ChoiceField(
        label=_("Default sheet"),
        required=False,
        choices=lambda: (
            {"": _("By the reader’s language")}
            | {key: _(rules.name) for key, rules in RULES.items()}
        ),
        help_text=_("For those who have not chosen one yet."),
    )

    class Meta:
        model = OwnSite
        fields = ["own_name", "announcement", "default_sheet", "about"]
        field_classes = {"own_name": LineField, "announcement": LineField, "about": ParagraphsField}
        widgets = {"announcement": forms.Textarea({"rows": 3})}
        help_texts = {
            "own_name": _("In place of Yatzy, in titles, the top bar and emails."),
            "announcement": _("Shown above every page but a game’s, until you empty it."),
            "about": _("Plain text, for a page that the footer links to."),
        }

    def clean_new_logo(self) -> Image | None:
        upload = self.cleaned_data["new_logo"]
        return logo.checked(upload, upload.size) if upload else None

    def clean(self) -> dict[str, Any] | None:
        if self.errors and self.cleaned_data.get("new_logo"):
            self.add_error("new_logo", _("Choose the file again: a browser doesn’t keep it."))
        return super().clean()

    @property
    def changes(self) -> dict[str, Any]:
        if picture := self.cleaned_data["new_logo"]:
            png, width = logo.as_png(picture), logo.width_in_bar(picture)
            digest = sha256(png).hexdigest()[:16]
            return super().changes | {"logo": png, "logo_digest": digest, "logo_width": width}
        if self.cleaned_data.get("drops_logo"):
            return super().changes | {"logo": b"", "logo_digest": "", "logo_width": 0}
        return super().changes
