from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pages.rule_book import describe
from yatzy.rules import CLASSIC, RULES


@require_safe
@never_cache
def rules_page(request: HttpRequest, key: str = CLASSIC.key) -> HttpResponse:
    rules = RULES.get(key.lower())
    if rules is None:
        raise Http404
    context = {"rules": rules, "all_rules": RULES.values(), "book": describe(rules)}
    return render(request, "pages/rules.html", context)
