from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts.views import (
    account,
    admin_password,
    email,
    language,
    password_reset,
    preferences,
    sign_up,
)

# Those of allauth's routes that this site uses, under allauth's own paths and names.
_allauth_patterns = [
    path("signup/", sign_up.SignUp.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("email/", email.Email.as_view(), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        email.ConfirmEmail.as_view(),
        name="account_confirm_email",
    ),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", password_reset.AskForLink.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        password_reset.FollowLink.as_view(),
        name="account_reset_password_from_key",
    ),
]
urlpatterns = [
    path("settings/", preferences.preferences, name="preferences"),
    path("language/", language.choose, name="language"),
    path("accounts/", account.overview, name="account"),
    path("accounts/visibility/", account.visibility, name="account-visibility"),
    path("accounts/delete/", account.delete, name="account-delete"),
    path("accounts/", include(_allauth_patterns)),
    path("admin/password_change/", admin_password.change),
]
