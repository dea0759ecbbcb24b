from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from core.ids import ID_LENGTH
from events.views import comparing, entrants, making, organiser, together


class EventIdConverter(StringConverter):
    regex = f"[A-Za-z0-9]{{{ID_LENGTH}}}"


class EntrantIdConverter(StringConverter):
    regex = "[0-9]{1,18}"


register_converter(EventIdConverter, "event")
register_converter(EntrantIdConverter, "entrant")

_entrant_patterns = [
    path("", organiser.entrant_page, name="event-entrant"),
    path("rename/", organiser.rename),
    path("remove/", organiser.remove),
    path("let-back/", organiser.let_back),
    path("void/", organiser.void),
    path("restore/", organiser.restore),
]
_event_patterns: list[URLPattern | URLResolver] = [
    path("", entrants.page, name="event"),
    path("standings/", entrants.poll, name="event-standings"),
    path("qr.svg", entrants.qr_code, name="event-qr"),
    path("join/", entrants.join, name="event-join"),
    path("leave/", entrants.leave, name="event-leave"),
    path("play/", entrants.play, name="event-play"),
    path("compare/", comparing.page, name="event-compare"),
    path("cue/", together.cue, name="event-cue"),
    path("screen/", together.screen, name="event-screen"),
    path("start/", together.start, name="event-start"),
    path("finish/", together.finish, name="event-finish"),
    path("organise/", organiser.page, name="event-organise"),
    path("title/", organiser.retitle, name="event-title"),
    path("joining/", organiser.set_joining, name="event-joining"),
    path("extend/", organiser.extend, name="event-extend"),
    path("close/", organiser.close, name="event-close"),
    path("standings.csv", organiser.download, name="event-csv"),
    path("entrants/<entrant:entrant_id>/", include(_entrant_patterns)),
]
urlpatterns = [
    path("events/", entrants.own_events, name="events"),
    path("join/", together.by_code, name="event-by-code"),
    path("events/new/", making.new_event, name="new-event"),
    path("events/<event:event_id>/", include(_event_patterns)),
    path("api/v1/events/<event:event_id>/", entrants.api, name="api-event"),
]
