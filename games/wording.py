"""The engine's names, in the reader's language."""

from django.utils.translation import gettext, pgettext

from yatzy.boxes import Box


def box_name(box: Box) -> str:
    return pgettext(box.name_context, box.name) if box.name_context else gettext(box.name)
