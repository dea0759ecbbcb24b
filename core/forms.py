"""What forms share, in every app."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.text import tidy


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class SwitchForm(forms.Form):
    on = forms.TypedChoiceField(
        choices=[("0", "0"), ("1", "1")],
        coerce="1".__eq__,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Send on=1 or on=0.")),
    )


class TellsWhatItShowed(forms.BaseForm):
    """A form that has lain open must not undo what was changed elsewhere meanwhile.

    So each field comes back with the value that it was shown with, and counts only if it differs.
    A program that sends no such values sets every field.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        tells_what_it_showed = any(
            self.add_initial_prefix(name) in self.data for name in self.fields
        )
        for field in self.fields.values():
            if not isinstance(field, forms.FileField):
                field.show_hidden_initial = tells_what_it_showed or not self.is_bound

    def keep_what_was_not_touched(self) -> None:
        for name in self.cleaned_data.keys() - self.changed_data:
            self.cleaned_data[name] = self[name].initial


class OnlyChanges(TellsWhatItShowed, forms.ModelForm[Any]):
    def clean(self) -> dict[str, Any] | None:
        if self.instance.pk:
            self.keep_what_was_not_touched()
        return super().clean()

    @property
    def changes(self) -> dict[str, Any]:
        """The new values, by column."""
        columns = {field.name for field in self.instance._meta.concrete_fields}
        values = {name: self.cleaned_data[name] for name in self.fields if name in columns}
        return {name: value for name, value in values.items() if value != self[name].initial}
