"""Django's sessions and allauth's backend, with fixed statements for what every request reads."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from core.statements import Lookup

_SESSION = Lookup(Session, "session_key")
_USER = Lookup(User, "id")


# Stored sessions are signed with this name.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        row = _SESSION.first(self.session_key)
        if row is None or row.expire_date <= timezone.now():
            return super().load()  # It forgets the key.
        data = self.decode(row.session_data)
        if BACKEND_SESSION_KEY in data:
            # Or whoever signed in through allauth's own backend would be signed out.
            data[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        return data


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        user = _USER.first(user_id)
        return user if user and self.user_can_authenticate(user) else None
