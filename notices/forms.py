from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from core.ids import ID_LENGTH
from notices.models import MAX_ENDPOINT_LENGTH
from notices.web_push import is_known_service

_AUTH_BYTES = 16
_KEY_BYTES = 65


class CountForm(forms.Form):
    at = forms.CharField(max_length=ID_LENGTH, required=False)


class SubscriptionForm(forms.Form):
    """The parts of a browser's `PushSubscription`."""

    endpoint = forms.CharField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = forms.CharField(max_length=88)
    auth = forms.CharField(max_length=24)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not is_known_service(endpoint):
            raise forms.ValidationError(
                _("This browser uses a push service that the site doesn’t send to.")
            )
        return endpoint

    def clean_p256dh(self) -> str:
        key = self._bytes("p256dh", _KEY_BYTES)
        try:
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), key)
        except ValueError as error:
            raise _unreadable() from error
        return urlsafe_base64_encode(key)

    def clean_auth(self) -> str:
        return urlsafe_base64_encode(self._bytes("auth", _AUTH_BYTES))

    def _bytes(self, field: str, length: int) -> bytes:
        try:
            value = urlsafe_base64_decode(self.cleaned_data[field])
        except ValueError as error:
            raise _unreadable() from error
        if len(value) != length:
            raise _unreadable()
        return value


def _unreadable() -> forms.ValidationError:
    return forms.ValidationError(_("The browser’s keys for notifications can’t be read."))
