"""The settings, and allauth's forms in the site's own words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import invitations, limits, resent_sign_ups, services
from accounts.models import Player, User
from accounts.names import NameField, validate_member_name
from accounts.selectors import confirmed_email, owner_of, unconfirmed_email
from accounts.visitors import guest_of
from core.forms import OnlyChanges
from core.refusals import TooMany

Wording = dict[str, tuple[StrOrPromise, StrOrPromise]]

MAX_EMAIL_LENGTH = 254
_AS_TYPED = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
_PASSWORD_HINT = _("8 characters or more, hard to guess.")
_NEW_PASSWORD: Wording = {
    "password1": (_("New password"), _PASSWORD_HINT),
    "password2": (_("New password again"), ""),
}


class Reworded(forms.Form):
    wording: Wording = {}
    """The label and the hint, by field."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, hint) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, hint
            field.widget.attrs.pop("placeholder", None)


class AddressField(forms.EmailField):
    def __init__(self, *, required: bool = True) -> None:
        widget = forms.EmailInput({"autocomplete": "email"})
        super().__init__(required=required, max_length=MAX_EMAIL_LENGTH, widget=widget)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class MemberNameField(NameField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=True, widget=forms.TextInput(_AS_TYPED), **options)

    def to_python(self, value: Any) -> str:
        # NFKC, as in `create_user`. It can lengthen a name, so it comes before the checks.
        return User.normalize_username(super().to_python(value))

    def validate(self, value: str) -> None:
        super().validate(value)
        validate_member_name(value)


class SignUpForm(Reworded, allauth.SignupForm):
    username = MemberNameField()
    email = AddressField(required=False)
    field_order = ["username", "password1", "password2", "email"]
    wording = {
        "username": (_("Name"), _("Others see it. Up to 20 characters.")),
        "password1": (_("Password"), _PASSWORD_HINT),
        "password2": (_("Password again"), ""),
        "email": (_("Email (optional)"), _("Needed to reset a lost password.")),
    }

    def __init__(self, *args: Any, invitation: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.invitation = invitation
        # allauth adds a second check of the length, and so a second message.
        self.fields["username"].validators = MemberNameField().validators

    def save(self, request: HttpRequest) -> User:
        # allauth would hash it inside the transaction, which on SQLite holds up every move.
        password_hash = make_password(self.cleaned_data.pop("password1"))
        with transaction.atomic():
            if self.invitation:
                invitations.use(self.invitation)
            user: User = super().save(request)
            user.password = password_hash
            user.save(update_fields=["password"])
            services.create_member_player(user=user, guest=guest_of(request))
            resent_sign_ups.remember(request, user)
        return user


class SignInForm(Reworded, allauth.LoginForm):
    remember = forms.BooleanField(required=False, initial=True)
    wording = {
        "login": (_("Name or email"), ""),
        "password": (_("Password"), ""),
        "remember": (_("Stay signed in"), _("Turn this off on a shared device.")),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=self.fields["login"].label,
            max_length=MAX_EMAIL_LENGTH,
            widget=forms.TextInput(_AS_TYPED),
        )

    def clean(self) -> Any:
        """Each sign-in stores a session. A stranger's wrong passwords don't count here."""
        cleaned_data = super().clean()
        if self.user:
            try:
                limits.SIGNING_IN.spend(self.user.pk)
            except TooMany as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return cleaned_data


class ChangeEmailForm(Reworded, allauth.AddEmailForm):
    email = AddressField()
    wording = {"email": (_("New email"), _("We send a link there, for you to confirm it."))}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if email == confirmed_email(self.user):
            raise get_adapter().validation_error("duplicate_email")
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        """To give the address that is waiting is to ask for its link again."""
        email, addresses = self.cleaned_data["email"], EmailAddress.objects
        with transaction.atomic():
            services.lock_member(self.user)
            address = addresses.filter(user=self.user, email=email).first()
            if address is None:
                address = addresses.add_new_email(
                    request, self.user, email, send_verification=False
                )
        address.send_confirmation(request)
        return address


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):
    wording = {"oldpassword": (_("Current password"), ""), **_NEW_PASSWORD}


class SetPasswordForm(Reworded, allauth.SetPasswordForm):
    wording = _NEW_PASSWORD


class ResetTokens(allauth.EmailAwarePasswordResetTokenGenerator):
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        # A link made without this ending may have gone to the unconfirmed address.
        return f"{super()._make_hash_value(user, timestamp)}{unconfirmed_email(user)}"


class ResetPasswordForm(Reworded, allauth.ResetPasswordForm):
    email = AddressField()
    wording = {"email": (_("Email"), "")}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        owner = owner_of(email)
        self.users = [owner] if owner and owner.is_active else []
        return email

    def save(self, request: HttpRequest) -> Any:
        return super().save(request, token_generator=ResetTokens())


class ResetLinkForm(allauth.UserTokenForm):
    token_generator = ResetTokens()


class NewPasswordForm(Reworded, allauth.ResetPasswordKeyForm):
    wording = _NEW_PASSWORD


class ReauthenticateForm(Reworded, allauth.ReauthenticateForm):
    wording = {"password": (_("Your password"), "")}


class AccountPasswordForm(ReauthenticateForm):
    """For someone who is not signed in to the account."""

    wording = {"password": (_("That account’s password"), "")}


class PreferencesForm(OnlyChanges):
    LOOKS = ("creature", "colour", "theme", "dice_style")
    _ONLY_IF_NAMED = (*LOOKS, "sorted_dice", "vibration")
    """A program or a page that doesn't know these leaves them alone."""

    class Meta:
        model = Player
        fields = [
            "creature",
            "colour",
            "theme",
            "dice_style",
            "sorted_dice",
            "sound",
            "vibration",
            "ask_before_every_box",
            "fast_bots",
            "reactions",
            "keyboard_shortcuts",
            "email_reminders",
        ]
        help_texts = {
            "sorted_dice": _("From low to high, after every throw."),
            "vibration": _("A short buzz, on phones that can."),
            "ask_before_every_box": _("Every score takes a second tap, not just a 0."),
            "fast_bots": _("A bot hurries, but still leaves time to take a box back."),
            "reactions": _("What others say in online games."),
            "keyboard_shortcuts": _("1 to 6 keep a die, R rolls, U takes a box back."),
            "email_reminders": _("When your turn has waited for an hour."),
        }

    def __init__(self, *args: Any, only: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**self.initial, **self.instance.face._asdict()}
        for name in self.LOOKS:
            choices = Player._meta.get_field(name).choices  # type: ignore[union-attr]
            sends_itself = {"hx-post": reverse("preferences"), "hx-trigger": "change consume"}
            self.fields[name].widget = forms.RadioSelect(sends_itself, choices or ())
        user = self.instance.user
        if not (user and user.email):
            del self.fields["email_reminders"]
        elif not confirmed_email(user):
            unconfirmed = _("Your email is not confirmed, so none is sent yet.")
            self.fields["email_reminders"].help_text = unconfirmed
        if only in self.Meta.fields:
            self.fields = {name: field for name, field in self.fields.items() if name == only}
            for field in self.fields.values():
                # The page's idea of the old value is out of date after the first tap.
                field.show_hidden_initial = False
        elif self.is_bound:
            for name in self._ONLY_IF_NAMED:
                is_switch_shown = (
                    name not in self.LOOKS and self.add_initial_prefix(name) in self.data
                )
                if name not in self.data and not is_switch_shown:
                    del self.fields[name]

    @property
    def looks(self) -> list[forms.BoundField]:
        return [self[name] for name in self.LOOKS]

    @property
    def switches(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.LOOKS]
