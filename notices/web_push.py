"""Handing one encrypted message to a browser's push service."""

import json
import logging
import re
from enum import Enum, auto
from fnmatch import fnmatchcase
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from notices.models import SigningKey, Subscription

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
# Far stricter than a URL, so that no two parsers can disagree about the host.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]+)?)/[\w.~%:/?&=+@!$*,;-]*", re.ASCII)


class Outcome(Enum):
    SENT = auto()
    FAILED = auto()
    GONE = auto()
    """The subscription will never work again."""


def is_known_service(endpoint: str) -> bool:
    parts = _ENDPOINT.fullmatch(endpoint)
    return bool(parts and any(fnmatchcase(parts[1], known) for known in settings.PUSH_SERVICES))


def signing_key() -> Vapid:
    """It is made when it is first needed."""
    stored, _ = SigningKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem})
    return Vapid.from_pem(stored.private_pem.encode())


def public_key() -> str:
    point = signing_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def send(subscription: Subscription, message: dict[str, Any], *, keep_seconds: int) -> Outcome:
    # Asked again, since the setting may have changed or the row may come from a backup.
    if not is_known_service(subscription.endpoint):
        return Outcome.GONE
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                json.dumps(message, ensure_ascii=False),
                vapid_private_key=signing_key(),
                vapid_claims={"sub": _contact()},
                timeout=TIMEOUT_SECONDS,
                ttl=keep_seconds,
                headers={"Urgency": "high"},
                requests_session=session,
            )
    except (WebPushException, requests.RequestException) as error:
        status = getattr(error.response, "status_code", None)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return Outcome.GONE
        # The error's own words hold the endpoint, which is a secret.
        service, why = urlsplit(subscription.endpoint).netloc, status or type(error).__name__
        logger.warning("A notification was not taken by %s: %s", service, why)
        return Outcome.FAILED
    return Outcome.SENT


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())


def _contact() -> str:
    """A push service must be told whom to write to."""
    host = urlsplit(settings.PUBLIC_URL or "").hostname or ""
    named = [f"mailto:{settings.CONTACT_EMAIL}", f"https://{host}"]
    # py_vapid refuses a host without a dot.
    is_usable = re.compile(r"(mailto:.+@|https://)[\w-]+(\.[\w-]+)+").fullmatch
    return next(filter(is_usable, named), "mailto:yatzy@localhost")
