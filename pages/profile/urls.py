from django.urls import path

from pages.profile import views

urlpatterns = [
    path("me/", views.own_profile, name="own-profile"),
    path("players/<str:username>/", views.profile, name="profile"),
]
