from django.urls import path

from friends import views

urlpatterns = [
    path("friends/", views.page, name="friends"),
    path("friends/follow/", views.follow, name="follow"),
    path("friends/unfollow/", views.unfollow, name="unfollow"),
    path("friends/block/", views.block, name="block"),
    path("friends/unblock/", views.unblock, name="unblock"),
    path("friends/settings/", views.set_reach, name="friend-settings"),
    path("games/<game:game_id>/people/", views.people_at_table, name="people-at-table"),
]
