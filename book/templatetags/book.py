from typing import Any

from django import template

from accounts.visitors import visitor_of
from book.selectors import names_to_offer

register = template.Library()


@register.inclusion_tag("book/offered_people.html", takes_context=True)
def offer_people(context: template.Context, *, buttons: bool = True) -> dict[str, Any]:
    """The book's people, for a form whose name fields have `list="people"`."""
    keeper = visitor_of(context["request"]).player
    return {"names": names_to_offer(keeper) if keeper else [], "buttons": buttons}
