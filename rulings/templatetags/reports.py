from django import template

from rulings.models import Report

register = template.Library()


@register.simple_tag
def report_count() -> int:
    return Report.objects.count()
