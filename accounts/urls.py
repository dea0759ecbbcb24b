from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts import admin, views

# Those of allauth's routes that this site uses, under allauth's own paths and names.
_allauth_patterns = [
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    path("signup/<slug:token>/", views.InvitedSignUp.as_view(), name="invitation"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("email/", views.Email.as_view(), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmail.as_view(),
        name="account_confirm_email",
    ),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", views.AskForLink.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.FollowLink.as_view(),
        name="account_reset_password_from_key",
    ),
]
urlpatterns = [
    path("settings/", views.preferences, name="preferences"),
    path("language/", views.choose_language, name="language"),
    path("accounts/", views.overview, name="account"),
    path("accounts/visibility/", views.visibility, name="account-visibility"),
    path("accounts/delete/", views.delete, name="account-delete"),
    path("accounts/", include(_allauth_patterns)),
    path("admin/password_change/", admin.change_own_password),
]
