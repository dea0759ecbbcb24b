"""The settings page, where each choice shows what it would look like."""

from typing import Any

from accounts.forms import PreferencesForm
from accounts.models import DARK_MEDIA


def present_settings(form: PreferencesForm) -> dict[str, Any]:
    face = form.instance.face
    return {
        "preferences_form": form,
        "face": face,
        "creatures": [
            (option, face._replace(creature=option.data["value"])) for option in form["creature"]
        ],
        "themes": [(option, DARK_MEDIA[option.data["value"]]) for option in form["theme"]],
    }
