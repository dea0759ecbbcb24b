from django.urls import path

from daily import views

urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/start/", views.start, name="daily-start"),
    path("daily/calendar/", views.calendar, name="daily-calendar"),
    path("daily/calendar/<month:month>/", views.calendar, name="daily-calendar"),
    path("daily/<day:day>/", views.one_day, name="daily-day"),
    path("daily/<day:day>/play/", views.play_past_day, name="daily-play"),
]
