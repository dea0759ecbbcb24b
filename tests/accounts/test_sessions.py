from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import User

pytestmark = pytest.mark.django_db


def is_signed_in(client):
    return client.get("/accounts/").status_code == 200


@pytest.fixture
def member(client):
    client.force_login(User.objects.create_user("Ada"))
    assert is_signed_in(client)
    return client


def test_a_session_of_djangos_own_engine_and_allauths_backend_goes_on(settings):
    engine, client = settings.SESSION_ENGINE, Client()
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.db"
    backend = "allauth.account.auth_backends.AuthenticationBackend"
    client.force_login(User.objects.create_user("Ada"), backend)
    settings.SESSION_ENGINE = engine
    assert is_signed_in(client)


def test_an_expired_session_is_over(member):
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert not is_signed_in(member)


def test_a_member_who_is_deactivated_is_signed_out(member):
    User.objects.update(is_active=False)
    assert not is_signed_in(member)
