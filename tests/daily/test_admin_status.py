import re
from datetime import timedelta

from django.utils import timezone

from core import liveness, tasks
from daily.models import Challenge
from games.models import Game
from tests.daily.support import MONDAY, TUESDAY, editor_named


def panel(editor, name):
    text = editor.client.get("/admin/daily/pulse/").text
    return re.sub("\n *", " ", re.search(f'<section id="{name}".*?</section>', text, re.S)[0])


def test_beat_and_the_worker_are_seen_apart(transactional_db, clock):
    editor = editor_named("edda")
    assert "never been seen" in panel(editor, "beat")

    tasks.take_pulse.apply_async(expires=0)  # What beat does. No worker is listening.
    assert "Running" in panel(editor, "beat")
    assert "never been seen" in panel(editor, "worker")

    clock(MONDAY, "12:05:30")
    tasks.answer.apply().get()
    assert "Last seen 5\xa0minutes ago" in panel(editor, "beat")
    assert "Running" in panel(editor, "worker")


def test_overdue_turns_are_counted(editor, ada):
    liveness.note(liveness.Process.WORKER)
    liveness.note(liveness.Process.BEAT)
    for seconds in (-60, 2):
        due_at = timezone.now() - timedelta(seconds=seconds)
        Game.objects.filter(pk=ada.start().pk).update(due_at=due_at)
    assert "Everything is running." in editor.client.get("/admin/daily/pulse/").text

    Game.objects.filter(pk=ada.start().pk).update(due_at=timezone.now() - timedelta(minutes=2))
    assert '">1</span> The oldest has waited since 1 Mar 11:58' in panel(editor, "overdue")
    assert "Something needs attention." in editor.client.get("/admin/daily/pulse/").text


def test_tomorrows_challenge_is_shown(editor):
    assert re.search("weekly rota.*Scandinavian", panel(editor, "tomorrow"))
    Challenge.objects.create(date=TUESDAY, rules_key="maxi", title="Big day")
    assert re.search("Scheduled.*Maxi.*Big day", panel(editor, "tomorrow"))
