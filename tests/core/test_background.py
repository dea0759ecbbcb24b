from celery.canvas import Signature

from core import background


def test_a_task_that_cannot_be_queued_fails_nobody(monkeypatch, caplog):
    monkeypatch.setattr(Signature, "apply_async", lambda *args, **options: 1 / 0)
    assert background.queue("games.sweep") is False
    assert "games.sweep could not be queued" in caplog.text
