"""The site's five sections, and the pages in each."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Link:
    route: str
    label: StrOrPromise
    icon: str
    is_personal: bool = False
    """Crawlers have nothing to find there."""
    has_variants: bool = False
    """The addresses below it are the same page, for another sheet."""

    @property
    def url(self) -> str:
        return reverse(self.route)

    def is_at(self, path: str) -> bool:
        return path.startswith(self.url) if self.has_variants else path == self.url


@dataclass(frozen=True, slots=True)
class Section:
    tab: StrOrPromise
    pages: tuple[Link, ...]
    """The tab leads to the first, and each of them shows the way to the others."""

    @property
    def front(self) -> Link:
        return self.pages[0]

    def holds(self, path: str) -> bool:
        return any(
            path == page.url or (path.startswith(page.url) and page.url != "/")
            for page in self.pages
        )


SECTIONS = (
    # Translators: each of the five tabs has room for about eight letters.
    Section(pgettext_lazy("tab", "Play"), (Link("home", _("Play"), "die"),)),
    Section(
        pgettext_lazy("tab", "Daily"),
        (Link("daily", _("The Daily"), "calendar"), Link("leaderboards", _("Leaderboards"), "cup")),
    ),
    Section(
        pgettext_lazy("tab", "Friends"),
        (
            Link("friends", _("Friends"), "people", is_personal=True),
            Link("clubs", _("Clubs"), "crest", is_personal=True),
            Link("events", _("Events"), "flag", is_personal=True),
        ),
    ),
    Section(
        pgettext_lazy("tab", "Puzzles"),
        (
            Link("puzzles", _("Puzzles"), "puzzle"),
            Link("calculator", _("Calculator"), "bulb"),
            Link("rules", _("Rules"), "book", has_variants=True),
        ),
    ),
    Section(
        pgettext_lazy("tab", "Score pad"),
        (
            Link("scorepads", _("Score pad"), "sheet"),
            Link("book", _("The family’s book"), "album", is_personal=True),
        ),
    ),
)

OWN_PAGES = (
    Link("own-profile", _("Your statistics"), "chart"),
    Link("inbox", _("Inbox"), "bell", is_personal=True),
    Link("house-rules", _("House rules"), "house"),
    Link("preferences", _("Settings"), "settings"),
)

OTHER_PAGES = tuple(page for section in SECTIONS for page in section.pages[1:])
"""Those that have no tab."""


@dataclass(frozen=True, slots=True)
class Navigation:
    path: str
    sections = SECTIONS
    own_pages = OWN_PAGES
    other_pages = OTHER_PAGES

    @property
    def section(self) -> Section | None:
        return next((section for section in SECTIONS if section.holds(self.path)), None)

    @property
    def page(self) -> Link | None:
        pages = self.section.pages if self.section else ()
        return next((page for page in pages if page.is_at(self.path)), None)

    @property
    def sisters(self) -> tuple[Link, ...]:
        """Only on a section's own pages. Below them, the way up is the tab."""
        pages = self.section.pages if self.section else ()
        return pages if len(pages) > 1 and self.page else ()
