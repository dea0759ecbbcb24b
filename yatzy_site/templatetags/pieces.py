"""Offers the Jinja macros that other pages share with the table as tags: `{% avatar player %}`."""

from typing import Any

from django import template
from django.utils.translation import get_language

register = template.Library()


def _offer(source: str, macro: str) -> None:
    @register.simple_tag(name=macro)
    def tag(*arguments: Any) -> Any:
        engine: Any = template.engines[get_language()]
        return getattr(engine.env.get_template(source).module, macro)(*arguments)


for macro in ("icon", "avatar", "name_label", "dialog_head"):
    _offer("parts/pieces.jinja", macro)
for macro in ("score_sheet", "dice"):
    _offer("parts/sheet.jinja", macro)
