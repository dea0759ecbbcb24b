"""Keeping secrets out of the log."""

import logging
import re

# A database error may quote a whole row, and a game's secret is 64 hex digits.
_SECRET = re.compile(r"\b[0-9a-f]{60,64}\b")
_PASSWORD_IN_URL = re.compile(r"(?<=://)([^:/@\s]*):[^@\s]+@")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _SECRET.sub("[redacted]", super().format(record))
        return _PASSWORD_IN_URL.sub(r"\1:[redacted]@", text)


def one_line(error: Exception) -> str:
    return " ".join(str(error).split())
