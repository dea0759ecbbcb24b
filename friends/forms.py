from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import AnyNameField
from core.forms import OnlyChanges
from core.ids import ID_LENGTH

_NOBODY_NAMED = dict.fromkeys(["required", "invalid"], _("Say which player you mean."))


class SearchForm(forms.Form):
    q = AnyNameField()


class NameForm(forms.Form):
    name = AnyNameField()


class SeatForm(forms.Form):
    """A guest has no name to be found by, only a seat."""

    game = forms.RegexField(rf"\A[A-Za-z0-9]{{{ID_LENGTH}}}\Z", error_messages=_NOBODY_NAMED)
    seat = forms.IntegerField(error_messages=_NOBODY_NAMED)


class UnblockForm(forms.Form):
    block = forms.IntegerField(error_messages=_NOBODY_NAMED)


class ReachForm(OnlyChanges):
    class Meta:
        model = Player
        fields = ("challengers", "shows_online")
        widgets = {"challengers": forms.RadioSelect}
        error_messages = {
            "challengers": dict.fromkeys(
                ["required", "invalid_choice"], _("Choose who may challenge you.")
            )
        }
