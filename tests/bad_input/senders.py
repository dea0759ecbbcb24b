"""Who sends the bad input."""

from tests.daily.support import editor_named
from tests.support.people import Person

SENDERS = {"guest": Person, "member": lambda: Person("Mal"), "editor": lambda: editor_named("Ed")}


def cookie_header(person):
    pairs = (f"{name}={cookie.value}" for name, cookie in person.client.cookies.items())
    return f"Cookie: {'; '.join(pairs)}".encode()
