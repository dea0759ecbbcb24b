"""Members and guests for staff. A guest's key is in no form, list or search."""

from collections.abc import Iterable
from typing import Any

from allauth.account.admin import EmailAddress
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import mail, services
from accounts.addresses import confirmed_email, unconfirmed_email
from accounts.admin_forms import (
    LimitedSignInForm,
    MemberForm,
    MemberPasswordForm,
    NewMemberForm,
    RenameForm,
)
from accounts.models import Player, User
from accounts.search import in_any_case, member_names, player_names
from accounts.stale_forms import OnlyChangesAdmin

admin.site.login_form = LimitedSignInForm
# Importing allauth's admin adds a second section called Accounts, for what only members change.
admin.site.unregister(EmailAddress)


def _rename_link(player: Player | None) -> str:
    if player is None:
        return ""
    url = reverse("admin:accounts_player_rename", args=[player.pk])
    return format_html('<a href="{}">{}</a>', url, gettext("Rename…"))


class MemberOrGuestFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("members", _("Members")), ("guests", _("Guests"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(user__isnull=self.value() == "guests") if self.value() else queryset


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
        form = RenameForm(request.POST if request.method == "POST" else None, player=player)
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
        super().save_model(request, obj, form, change)
        services.player_of(obj)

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
