"""Where staff make invitations, hand them out and withdraw them."""

from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import invitations
from accounts.models import MAX_INVITATION_NOTE_LENGTH, Invitation
from accounts.search import in_any_case
from core.admin_parts import OwnPagesAdmin, tags
from core.forms import LineField
from core.requests import posted, qr_code, site_url

MOST_PEOPLE = 1000
MOST_DAYS = 365


class InvitationForm(forms.Form):
    note = LineField(
        label=_("Who it is for"),
        max_length=MAX_INVITATION_NOTE_LENGTH,
        help_text=_("Only staff see this."),
    )
    most_uses = forms.IntegerField(
        label=_("How many people may use it"), min_value=1, max_value=MOST_PEOPLE, initial=1
    )
    days = forms.IntegerField(
        label=_("For how many days"), min_value=1, max_value=MOST_DAYS, initial=14
    )

    def save(self) -> Invitation:
        chosen = dict(self.cleaned_data)
        expires_at = timezone.now() + timedelta(days=chosen.pop("days"))
        return Invitation.objects.create(expires_at=expires_at, **chosen)


class InvitationAdmin(OwnPagesAdmin):
    list_display = ("note", "state", "used", "expires_at")
    search_fields = (in_any_case("note"),)

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.listing, "changelist"),
            self.route("add/", self.invite, "add"),
            self.route("<int:pk>/change/", self.one_invitation, "change"),
            self.route("<int:pk>/qr.svg", self.qr, "qr"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_invitation")

    @admin.display(description=_("State"))
    def state(self, invitation: Invitation) -> str:
        if invitation.revoked_at:
            return tags(_("Withdrawn"))
        if invitation.is_used_up:
            return tags(_("Used up"))
        return tags(_("Expired")) if invitation.has_expired else tags(_("In force"), tone="good")

    @admin.display(description=_("Signed up"))
    def used(self, invitation: Invitation) -> str:
        counts = {"used": invitation.uses, "most": invitation.most_uses}
        return gettext("%(used)d of %(most)d signed up") % counts

    def invite(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = InvitationForm(posted(request), label_suffix="")
        if form.is_valid():
            invitation = form.save()
            self.log_addition(request, invitation, "")
            return redirect("admin:accounts_invitation_change", invitation.pk)
        is_needless = settings.ACCOUNT_SIGNUP_ENABLED
        title = _("Invite people")
        return self.page(request, "invite", title=title, form=form, is_needless=is_needless)

    def one_invitation(self, request: HttpRequest, pk: int) -> HttpResponse:
        invitation = get_object_or_404(Invitation, pk=pk)
        may_revoke = self.has_change_permission(request)
        if request.method == "POST":
            if not may_revoke:
                raise PermissionDenied
            if invitations.revoke(invitation):
                self.log_change(request, invitation, "Withdrawn.")
            self.message_user(request, _("The link no longer works. Those who used it stay."))
            return redirect("admin:accounts_invitation_change", pk)
        holds = Invitation.objects.holding().filter(pk=pk).exists()
        return self.page(
            request,
            "invitation",
            title=str(invitation),
            invitation=invitation,
            state=self.state(invitation),
            used=self.used(invitation),
            link=holds and site_url(request) + invitation.get_absolute_url(),
            may_revoke=may_revoke,
        )

    def qr(self, request: HttpRequest, pk: int) -> HttpResponse:
        return qr_code(request, get_object_or_404(Invitation, pk=pk).get_absolute_url())
