from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from tqdm import tqdm

from accounts.models import Player, User
from clubs.services import demo as demo_club
from leaderboards.services import demo

MOST_GAMES = 10_000


class Command(BaseCommand):
    help = "Fill a new site with demo members, whose games are played by bots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=int, default=150, metavar="N", help="default: 150")
        parser.add_argument("--force", action="store_true", help="even if the site has members")
        parser.add_argument("--remove", action="store_true", help="take the demo away again")

    def handle(self, *args: Any, games: int, force: bool, remove: bool, **options: Any) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games is a number from 1 to {MOST_GAMES}.")
        call_command("migrate", interactive=False, verbosity=0)
        if remove:
            demo_club.remove(demo.demo_users())
            self.stdout.write(f"Removed {demo.remove()} demo members and their games.")
            return
        _require_new_site(force=force)
        played = sum(1 for _ in tqdm(demo.fill(games), total=games, unit=" games", disable=None))
        self.stdout.write(
            f"Bots played {played} games as {', '.join(demo.MEMBERS)}. See /leaderboards/."
        )
        members = Player.objects.filter(user__in=demo.demo_users()).order_by("pk")
        club = demo_club.fill({member: demo.MEMBERS[member.name] for member in members})
        self.stdout.write(f"To see their club and its events, join at {club.invitation_path}")


def _require_new_site(*, force: bool) -> None:
    if demo.demo_users().exists():
        raise CommandError("The demo is here already. To start again, first use --remove.")
    if taken := [name for name in demo.MEMBERS if User.objects.named(name).exists()]:
        raise CommandError(f"A member has the name {taken[0]}, which the demo needs.")
    if not force and User.objects.living().filter(is_staff=False).exists():
        raise CommandError(
            "This site has members, and the demo would share their boards. If you mean to, add "
            "--force. --remove takes it away again."
        )
