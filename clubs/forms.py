from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Every
from core.forms import LineField
from events.forms import EventForm
from events.limits import MAX_TITLE_LENGTH


def club_name_field() -> LineField:
    return LineField(
        label=_("The club’s name"),
        max_length=MAX_TITLE_LENGTH,
        error_messages={"required": _("Give the club a name.")},
    )


class NameForm(forms.Form):
    name = club_name_field()


class ClubEventForm(EventForm):
    every = forms.ChoiceField(
        choices=[("", _("Just once")), *Every.choices],
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )
    everyone = forms.BooleanField(required=False, initial=True)
