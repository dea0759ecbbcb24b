"""The only addresses that push notifications are sent to."""

import re

from yatzy_site import variables
from yatzy_site.variables import WrongSetting

# Chrome and most of its kin, Firefox, Safari, and Edge on Windows.
_BROWSERS_SERVICES = [
    "fcm.googleapis.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
]
_SERVICE = re.compile(r"(https?://)?((\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)+(:\d{1,5})?)/?")


def _origins() -> list[str]:
    services = [item.lower() for item in variables.items("YATZY_PUSH_SERVICES")]
    if services in (["none"], ["off"]):
        return []
    origins = []
    for service in services or _BROWSERS_SERVICES:
        if not (parts := _SERVICE.fullmatch(service)):
            hint = "must be none, or list hosts such as push.example.org or *.push.example.org."
            raise WrongSetting("YATZY_PUSH_SERVICES", hint)
        origins.append((parts[1] or "https://") + parts[2])
    return origins


PUSH_SERVICES = _origins()
