from django.urls import URLPattern, URLResolver, include, path, register_converter

from clubs.views import joining, pages, running
from events.urls import EntrantIdConverter, EventIdConverter

register_converter(EventIdConverter, "club")
register_converter(EntrantIdConverter, "row")

_member_patterns = [
    path("", running.member, name="club-member"),
    path("helper/", running.set_helper, name="club-helper"),
    path("hand-on/", running.hand_on, name="club-hand-on"),
    path("remove/", running.remove, name="club-remove"),
    path("let-back/", running.let_back, name="club-let-back"),
]
_club_patterns: list[URLPattern | URLResolver] = [
    path("", pages.today, name="club"),
    path("league/", pages.league, name="club-league"),
    path("league/<season:season>/", pages.league, name="club-league"),
    path("champions/", pages.champions, name="club-champions"),
    path("members/", pages.members, name="club-members"),
    path("members/<row:number>/", include(_member_patterns)),
    path("leave/", joining.leave, name="club-leave"),
    path("manage/", running.manage, name="club-manage"),
    path("qr.svg", running.qr_code, name="club-qr"),
    path("link/", running.change_link, name="club-link"),
    path("rules/", running.set_rules, name="club-rules"),
    path("close/", running.close, name="club-close"),
    path("events/new/", running.new_event, name="club-new-event"),
    path("repeats/<row:number>/stop/", running.stop_repeating, name="club-stop-repeating"),
]
urlpatterns = [
    path("clubs/", joining.own_clubs, name="clubs"),
    path("clubs/join/<club:token>/", joining.invitation, name="club-invitation"),
    path("clubs/<club:club_id>/", include(_club_patterns)),
]
