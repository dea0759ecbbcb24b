"""The figures of the extra roll. docs/extra-roll.md lists them."""

from django.utils.translation import gettext_noop

from core.limits import Rate

EXTRA_ROLLS_PER_GAME = 3
TIP_SECONDS = 10
MAX_CLIP_SECONDS = 60
MAX_CLIP_MEGABYTES = 20
MAX_CLIP_BYTES = MAX_CLIP_MEGABYTES * 1024 * 1024
UPLOAD_SECONDS = 300

STARTING = Rate(
    "clip", 20, 60, gettext_noop("That’s a lot of clips. Wait a minute."), per_address=False
)
