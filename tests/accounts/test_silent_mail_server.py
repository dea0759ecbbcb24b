import math
import socket

import pytest
from django.core.mail import EmailMessage

from accounts import mail


def test_a_mail_server_that_never_answers_is_waited_for_once(settings, monkeypatch):
    assert settings.EMAIL_TIMEOUT
    monkeypatch.setattr(mail, "_timed_out_at", -math.inf)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        settings.EMAIL_TIMEOUT = 0.1
        message = EmailMessage("Your turn", "", to=["ada@pond.example"])
        assert [mail.try_to_send(message) for _ in range(3)] == [False] * 3
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()

    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    monkeypatch.setattr(mail, "_SECONDS_LEFT_ALONE", 0)
    assert mail.try_to_send(EmailMessage("Your turn", "", to=["ada@pond.example"]))
