"""Why the site said no. A refusal changes nothing, and its message is for the player."""

from http import HTTPStatus

from django import forms
from django.utils.translation import gettext

from yatzy.errors import YatzyError


class Refusal(Exception):
    status = HTTPStatus.BAD_REQUEST


class NotAllowed(Refusal):
    status = HTTPStatus.FORBIDDEN


class NotFound(Refusal):
    status = HTTPStatus.NOT_FOUND


class Stale(Refusal):
    status = HTTPStatus.CONFLICT


class TooMany(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS


class NeedsConfirmation(Refusal):
    status = HTTPStatus.OK

    def __init__(self, question: str, box: str) -> None:
        super().__init__(question)
        self.box = box


def in_words(error: YatzyError) -> str:
    """An engine error in the active language."""
    values = {
        name: in_words(value) if isinstance(value, YatzyError) else value
        for name, value in error.values.items()
    }
    return gettext(error.template) % values


def problems_in(form: forms.BaseForm) -> list[str]:
    """Each only once, however many fields have it."""
    return list(dict.fromkeys(str(text) for texts in form.errors.values() for text in texts))


def require_valid(form: forms.BaseForm) -> None:
    if not form.is_valid():
        raise Refusal(" ".join(problems_in(form)))
