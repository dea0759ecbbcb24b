"""What a keeper sends. Each form acts on the sender's own book, so there is no other to reach."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.visitors import visitor_of
from book import services
from book.forms import NightForm, RenameForm
from book.names import handle_of, person_key
from book.presenters.reading import Reading
from book.views.reading import show_night, show_person
from core.refusals import NotFound, Refusal, require_valid
from core.requests import View

Change = Callable[..., HttpResponse]
Show = Callable[[HttpRequest, Reading, str, Refusal], HttpResponse]


def _form_on(route: str, show: Show | None = None) -> Callable[[Change], View]:
    """A refusal is shown on the page that has the form, and a GET leads there."""

    def decorate(change: Change) -> View:
        @wraps(change)
        def view(request: HttpRequest, **parts: str) -> HttpResponse:
            if request.method != "POST":
                return redirect(reverse(route, kwargs=parts))
            keeper = visitor_of(request).player
            if keeper is None:
                raise NotFound(_("You have no book here. If you were signed out, sign in again."))
            try:
                return change(request, keeper, **parts)
            except Refusal as refusal:
                if show is None:
                    raise
                return show(request, Reading(keeper), parts["handle"], refusal)

        return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))

    return decorate


@_form_on("book-night", show_night)
def caption(request: HttpRequest, keeper: Player, handle: str) -> HttpResponse:
    night = Reading(keeper).night(handle)
    form = NightForm(request.POST, night)
    require_valid(form)
    services.caption(keeper, night, form.changes)
    messages.success(request, _("It is written in the book."))
    return redirect("book-night", handle=handle)


@_form_on("book-night")
def delete_night(request: HttpRequest, keeper: Player, handle: str) -> HttpResponse:
    services.delete_night(keeper, Reading(keeper).night(handle))
    messages.success(request, _("That night is out of the book."))
    return redirect("book")


@_form_on("book-person", show_person)
def rename(request: HttpRequest, keeper: Player, handle: str) -> HttpResponse:
    form = RenameForm(request.POST)
    require_valid(form)
    name = form.cleaned_data["name"]
    services.rename(keeper, handle, name)
    messages.success(request, _("It is written in the book."))
    return redirect("book-person", handle=handle_of(person_key(name)))


@_form_on("book-person", show_person)
def merge(request: HttpRequest, keeper: Player, handle: str) -> HttpResponse:
    if not request.POST.get("other"):
        raise Refusal(_("Choose who else is the same person."))
    person = services.merge(keeper, handle, request.POST["other"])
    messages.success(request, _("All those nights are now %(name)s’s.") % {"name": person.name})
    return redirect("book-person", handle=person.handle)


@_form_on("book-person", show_person)
def split(request: HttpRequest, keeper: Player, handle: str) -> HttpResponse:
    services.split(keeper, handle, request.POST.get("spelling", ""))
    messages.success(request, _("That name now stands by itself."))
    return redirect("book")


@_form_on("book")
def share(request: HttpRequest, keeper: Player) -> HttpResponse:
    services.share(keeper)
    return redirect(reverse("book", fragment="sharing"))


@_form_on("book")
def stop_sharing(request: HttpRequest, keeper: Player) -> HttpResponse:
    services.stop_sharing(keeper)
    messages.success(request, _("The link no longer opens your book."))
    return redirect("book")
