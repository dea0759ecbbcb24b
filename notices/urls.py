from typing import Any

from django.urls import path

from notices import views
from notices.consumers import InboxConsumer

urlpatterns = [
    path("inbox/", views.page, name="inbox"),
    path("inbox/list/", views.item_list, name="inbox-list"),
    path("inbox/count/", views.count, name="inbox-count"),
    path("inbox/notifications/on/", views.subscribe, name="notifications-on"),
    path("inbox/notifications/off/", views.unsubscribe, name="notifications-off"),
    path("api/v1/inbox/", views.api),
]
socket_patterns: list[Any] = [
    path("ws/inbox/", InboxConsumer.as_asgi()),  # type: ignore[arg-type]
]
