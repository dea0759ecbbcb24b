"""Is everything running?"""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import liveness
from core.admin_parts import OwnPagesAdmin
from core.liveness import Process
from daily import days, rota
from games.selectors import overdue_games


@dataclass(frozen=True, slots=True)
class Sighting:
    at: datetime | None

    @property
    def is_alive(self) -> bool:
        return liveness.is_recent(self.at)

    @property
    def recently(self) -> str:
        seconds = max(0, int((timezone.now() - self.at).total_seconds())) if self.at else 0
        text = ngettext(
            "Last seen %(count)d second ago.", "Last seen %(count)d seconds ago.", seconds
        )
        return text % {"count": seconds}


class StatusAdmin(OwnPagesAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.status, "changelist")]

    def status(self, request: HttpRequest) -> HttpResponse:
        worker = Sighting(liveness.last_seen(Process.WORKER))
        beat = Sighting(liveness.last_seen(Process.BEAT))
        overdue = overdue_games().aggregate(count=Count("pk"), oldest=Min("due_at"))
        is_broker_away = not beat.is_alive and not liveness.ask_worker()
        return self.page(
            request,
            "status",
            title=_("Site status"),
            worker=worker,
            beat=beat,
            is_well=worker.is_alive and beat.is_alive and not overdue["count"],
            is_broker_away=is_broker_away,
            may_be_idle=not (worker.is_alive or beat.is_alive or is_broker_away),
            is_one_process=not settings.REDIS_URL,
            overdue=overdue,
            today=rota.planned_for(days.today()),
            tomorrow=rota.planned_for(days.today() + days.ONE_DAY),
            time_zone=settings.TIME_ZONE,
        )
