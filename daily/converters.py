"""Days and months in addresses. One that does not exist is a 404."""

from datetime import date

from django.urls import register_converter

from daily.months import Month


class DayConverter:
    regex = "2[0-9]{3}-[0-9]{2}-[0-9]{2}"

    def to_python(self, text: str) -> date:
        return date.fromisoformat(text)

    def to_url(self, day: date) -> str:
        return str(day)


class MonthConverter:
    regex = "2[0-9]{3}-[0-9]{2}"

    def to_python(self, text: str) -> Month:
        return Month(date.fromisoformat(f"{text}-01"))

    def to_url(self, month: Month) -> str:
        return f"{month.first:%Y-%m}"


def register() -> None:
    register_converter(DayConverter, "day")
    register_converter(MonthConverter, "month")
