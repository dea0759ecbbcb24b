"""The same server, with an empty view behind Django's default middleware. Takes a port."""

import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from django.urls import path

DEFAULT_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


# An address that is served on the threads of moves.
urlpatterns = [path("games/empty/roll/", empty)]

if __name__ == "__main__":
    django.setup()
    settings.MIDDLEWARE, settings.ROOT_URLCONF = DEFAULT_MIDDLEWARE, __name__
    # It runs beside the site, so it needs a folder of its own for the lock.
    settings.DATA_DIR /= "baseline"
    settings.DATA_DIR.mkdir(exist_ok=True)
    call_command("serve", port=int(sys.argv[1]))
