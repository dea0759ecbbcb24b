"""What a keeper types into the book."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import AnyNameField, seat_name_input
from book.contents import Night
from book.models import MAX_TITLE_LENGTH
from book.names import person_key
from core.forms import LineField, TellsWhatItShowed

EARLIEST = date(1900, 1, 1)


class NightForm(TellsWhatItShowed, forms.Form):
    title = LineField(
        label=_("Occasion"),
        required=False,
        max_length=MAX_TITLE_LENGTH,
        error_messages={"max_length": _("A title can have at most %(limit_value)d characters.")},
        widget=forms.TextInput({"placeholder": _("Christmas at Grandma’s")}),
    )
    date = forms.DateField(
        label=_("Date"),
        required=False,
        error_messages={"invalid": _("Write the date like 2026-12-24.")},
        widget=forms.DateInput({"type": "date", "min": EARLIEST.isoformat()}, format="%Y-%m-%d"),
    )

    def __init__(self, data: Any, night: Night) -> None:
        super().__init__(data, initial={"title": night.title, "date": night.date})
        self._names = []
        for number, score in enumerate([] if night.is_pad else night.scores, start=1):
            key, label = f"name_{number}", gettext("Player %(number)d") % {"number": number}
            self._names.append(key)
            self.fields[key] = AnyNameField(
                label=label,
                initial=score.written,
                show_hidden_initial=self.fields["title"].show_hidden_initial,
                widget=seat_name_input(label),
            )

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self._names]

    def clean_date(self) -> Any:
        day = self.cleaned_data["date"]
        # Where the keeper is, it may be tomorrow already.
        if day and not EARLIEST <= day <= timezone.localdate() + timedelta(days=1):
            raise forms.ValidationError(_("Choose a date from 1900 up to today."))
        return day

    @property
    def changes(self) -> dict[str, Any]:
        """Of the caption. A field that was not sent stays as it is."""
        changed = [name for name in self.changed_data if name in self.data]
        values = {name: self[name].initial for name in self.fields}
        values |= {name: self.cleaned_data[name] for name in changed}
        changes = {name: values[name] for name in changed if name not in self._names}
        if len(changes) < len(changed):
            changes["names"] = [values[name] for name in self._names]
        return changes


class RenameForm(forms.Form):
    name = AnyNameField(label=_("Name"), widget=forms.TextInput({"autocapitalize": "words"}))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not person_key(name):
            raise forms.ValidationError(_("Write a name of their own."))
        return name
