"""Stands in for the admin's own page, whose form would save the member's whole row."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import PasswordChangeView
from django.urls import reverse_lazy

from accounts.admin_forms import OwnPasswordForm


class _ChangePassword(PasswordChangeView):
    form_class = OwnPasswordForm
    success_url = reverse_lazy("admin:password_change_done")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return admin.site.each_context(self.request) | super().get_context_data(**kwargs)


change = admin.site.admin_view(_ChangePassword.as_view())
