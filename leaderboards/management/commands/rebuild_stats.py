from typing import Any

from django.core.management import BaseCommand

from leaderboards.services import counting


class Command(BaseCommand):
    help = "Work out all statistics, ratings and boards again from the games."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rebuilt the statistics. Games read: {counting.rebuild()}")
