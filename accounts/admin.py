"""Members and guests for staff. A guest's key is in no form, list or search."""

from collections.abc import Iterable
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.admin import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.contrib.admin import forms as admin_forms
from django.contrib.admin.utils import unquote
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse, reverse_lazy
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import mail, services
from accounts.forms import MAX_EMAIL_LENGTH, MemberNameField
from accounts.invitations_admin import InvitationAdmin
from accounts.models import Invitation, Player, User
from accounts.names import NameField
from accounts.search import in_any_case, member_names, player_names
from accounts.selectors import confirmed_email, member_known_as, unconfirmed_email
from accounts.visitors import reconnect_member
from core.admin_parts import ConditionFilter, OnlyChangesAdmin
from core.forms import OnlyChanges
from core.requests import posted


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

    def set_password_and_save(self, user: User, *args: Any, **kwargs: Any) -> User:
        """The admin has hashed the password already, and saves the member itself."""
        user.set_unusable_password()
        return user


class MemberForm(OnlyChanges, UserChangeForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if password := self.fields.get("password"):
            password.show_hidden_initial = False  # It would put the whole hash in the page.


class MemberPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)
        user.save(update_fields=["password"])
        reconnect_member(user)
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


class _ChangePassword(PasswordChangeView):
    """Stands in for the admin's own page, whose form would save the member's whole row."""

    form_class = OwnPasswordForm
    success_url = reverse_lazy("admin:password_change_done")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return admin.site.each_context(self.request) | super().get_context_data(**kwargs)


change_own_password = admin.site.admin_view(_ChangePassword.as_view())
admin.site.login_form = LimitedSignInForm
# Importing allauth's admin adds a second section called Accounts, for what only members change.
admin.site.unregister(EmailAddress)
admin.site.register(Invitation, InvitationAdmin)


def _rename_link(player: Player | None) -> str:
    if player is None:
        return ""
    url = reverse("admin:accounts_player_rename", args=[player.pk])
    return format_html('<a href="{}">{}</a>', url, gettext("Rename…"))


class MemberOrGuestFilter(ConditionFilter):
    CONDITIONS = {
        "members": (_("Members"), Q(user__isnull=False)),
        "guests": (_("Guests"), Q(user__isnull=True)),
    }


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    list_display = ["__str__", "kind", "last_seen_at", "rename_link"]
    list_filter = [MemberOrGuestFilter]
    list_select_related = ["user"]
    search_fields = player_names()
    ordering = ["-last_seen_at"]
    fields = readonly_fields = ("user", "guest_name", "rename_link", "is_private", "last_seen_at")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"show_save": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """The page has nothing to edit, and Django would write the whole row."""

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """A member is deleted as a member, and a guest by the purge."""
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter in the address could spell out a key, one character at a time.
        hidden = lookup.startswith("guest_key") or "password" in lookup
        return not hidden and super().lookup_allowed(lookup, value, request)

    @admin.display(description=_("kind"))
    def kind(self, player: Player) -> str:
        return gettext("Member") if player.user_id else gettext("Guest")

    @admin.display(description=_("Offensive name"))
    def rename_link(self, player: Player) -> str:
        return _rename_link(player)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.rename)
        return [path("<key>/rename/", view, name="accounts_player_rename"), *super().get_urls()]

    def rename(self, request: HttpRequest, key: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        player = self.get_object(request, unquote(key))
        if player is None:
            raise Http404
        form = RenameForm(posted(request), player=player)
        if form.is_valid():
            try:
                is_renamed = self._rename_and_log(request, player, **form.cleaned_data)
            except IntegrityError:
                form.add_error("name", _("That name is taken. Please pick another."))
            else:
                self._say_what_happened(request, player, is_renamed)
                return redirect("admin:accounts_player_history", player.pk)
        title = gettext("Rename %(name)s") % {"name": player}
        context = {"title": title, "form": form, "opts": self.opts}
        return render(
            request, "accounts/admin_rename.html", self.admin_site.each_context(request) | context
        )

    def _say_what_happened(self, request: HttpRequest, player: Player, is_renamed: bool) -> None:
        if not is_renamed:
            messages.warning(request, _("Nothing was changed."))
            return
        messages.success(request, _("The name is replaced, in past games too."))
        if player.user and not mail.tell_of_new_name(player.user):
            messages.warning(request, _("The member could not be told by email."))

    @transaction.atomic
    def _rename_and_log(self, request: HttpRequest, player: Player, name: str, reason: str) -> bool:
        entry = gettext("Renamed from “%(old)s” to “%(new)s”: %(reason)s")
        words = {"old": player.name, "new": name, "reason": reason}
        if is_renamed := services.rename(player=player, name=name):
            self.log_change(request, player, entry % words)
        return is_renamed


@admin.register(User)
class MemberAdmin(OnlyChangesAdmin, UserAdmin[User]):
    form = MemberForm
    change_password_form = MemberPasswordForm
    add_form = NewMemberForm
    list_display = ["username", "emails", "date_joined", "remarks"]
    search_fields = [*member_names(), in_any_case("email"), in_any_case("emailaddress__email")]
    fieldsets = [
        (None, {"fields": ["username", "rename_link", "password", "emails", "is_active"]}),
        (_("Permissions"), {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        (_("Dates"), {"fields": ["date_joined", "last_login"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.living().prefetch_related("emailaddress_set").order_by("username")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Django would hash it inside the transaction, which on SQLite holds up every move.
        vars(request)["password_hash"] = make_password(request.POST.get("password1") or None)
        try:
            return super().add_view(request, *args, **kwargs)
        except IntegrityError:  # The name was taken after the form's check, which now says so.
            return super().add_view(request, *args, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """A name changes only by renaming, which reaches the seats. An email is its member's."""
        return ["username", "rename_link", "emails", "date_joined", "last_login"] if obj else []

    @admin.display(description=_("Email"), ordering="email", empty_value="")
    def emails(self, user: User) -> str:
        waiting = unconfirmed_email(user)
        marked = waiting and gettext("%(email)s (not confirmed)") % {"email": waiting}
        return ", ".join(filter(None, [confirmed_email(user), marked]))

    @admin.display(description=_("Remarks"), ordering="-is_staff", empty_value="")
    def remarks(self, user: User) -> str:
        """In words, since a phone shows no heading beside a tick."""
        said = {gettext("Staff"): user.is_staff, gettext("Can’t sign in"): not user.is_active}
        return ", ".join(words for words, holds in said.items() if holds)

    @admin.display(description=_("Offensive name"))
    def rename_link(self, user: User) -> str:
        return _rename_link(Player.objects.filter(user=user).first())

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change and form.cleaned_data["set_usable_password"]:
            obj.password = vars(request)["password_hash"]
        super().save_model(request, obj, form, change)
        services.player_of(obj)
        if not obj.is_active:
            reconnect_member(obj)

    def get_deleted_objects(
        self, objs: Iterable[User], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """As when members delete themselves, so their thousands of rows are not listed."""
        names = [str(user) for user in objs]
        return names, {gettext("members"): len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        services.delete_member(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
