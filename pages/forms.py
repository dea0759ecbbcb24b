from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Mode
from yatzy.rules import RULES


class FilterForm(forms.Form):
    rules = forms.ChoiceField(
        label=pgettext_lazy("which rules", "Score sheet"),
        required=False,
        choices=[("", _("All sheets")), *((key, _(rules.name)) for key, rules in RULES.items())],
        error_messages={"invalid_choice": _("There is no such score sheet.")},
    )
    mode = forms.ChoiceField(
        label=_("Kind of game"),
        required=False,
        choices=[("", _("All kinds")), *Mode.choices],
        error_messages={"invalid_choice": _("There is no such kind of game.")},
    )
