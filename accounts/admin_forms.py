from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.admin import forms as admin_forms
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.utils.translation import gettext_lazy as _

from accounts import services
from accounts.allauth_forms import MAX_EMAIL_LENGTH, MemberNameField
from accounts.models import Player, User
from accounts.names import NameField
from accounts.selectors import member_known_as
from accounts.stale_forms import OnlyChanges


class LimitedSignInForm(admin_forms.AdminAuthenticationForm):
    """Wrong passwords count toward the same limits as on the site's own page."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = forms.CharField(
            label=_("Name or email"),
            max_length=MAX_EMAIL_LENGTH,
            widget=forms.TextInput({"autofocus": True, "autocomplete": "username"}),
        )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            adapter = get_adapter(self.request)
            self.user_cache = adapter.authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class NewMemberForm(AdminUserCreationForm):
    """How someone gets an account while sign-ups are closed."""

    username = MemberNameField(label=_("Name"))

    def clean_username(self) -> str:
        return _available(self.cleaned_data["username"], to=None)


class MemberForm(OnlyChanges, UserChangeForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if password := self.fields.get("password"):
            password.show_hidden_initial = False  # It would put the whole hash in the page.


class MemberPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)
        user.save(update_fields=["password"])
        return user


class OwnPasswordForm(admin_forms.AdminPasswordChangeForm):
    def save(self, commit: bool = True) -> Any:
        services.set_password(self.user, self.cleaned_data["new_password1"])
        return self.user


class RenameForm(forms.Form):
    name = NameField(label=_("New name"), help_text=_("Left empty, the seats read “Player 1”."))
    reason = forms.CharField(label=_("Reason"), max_length=200, help_text=_("Kept in the history."))

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        if player.user:
            self.fields["name"] = MemberNameField(label=_("New name"))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return _available(name, to=self.player.user) if self.player.user else name


def _available(name: str, *, to: User | None) -> str:
    if member_known_as(name) not in (None, to):
        raise get_adapter().validation_error("username_taken")
    return name
