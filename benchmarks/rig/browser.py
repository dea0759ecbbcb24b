"""What a browser sends to the site and reads from it, over real HTTP and WebSockets."""

import html
import json
import re
from dataclasses import dataclass
from random import Random
from typing import Any, Self

import aiohttp

REQUEST_SECONDS = 20
NETWORK_ERRORS = (aiohttp.ClientError, TimeoutError, OSError)
_FACTS = re.compile(r'data-facts="([^"]*)"')
_BOXES = re.compile(r'name="box" value="(\w+)"')


@dataclass(frozen=True, slots=True)
class Table:
    facts: dict[str, Any]
    boxes: list[str]
    may_roll: bool

    @classmethod
    def read(cls, fragment: str) -> Self | None:
        found = _FACTS.search(fragment)
        if not found:
            return None
        facts = json.loads(html.unescape(found[1]))
        return cls(facts, _BOXES.findall(fragment), "roll primary" in fragment)

    @property
    def version(self) -> int:
        return int(self.facts["version"])

    def some_move(self, random: Random, rerolls: float = 0.5) -> tuple[str, dict[str, Any]]:
        """A legal move for the viewer: the route, and its fields."""
        if not self.facts["dice"]:
            return "roll", {"version": self.version, "salt": f"salt{random.randrange(10**9)}"}
        if self.may_roll and random.random() < rerolls:
            return "roll", {"version": self.version, "keep": sorted(random.sample(range(5), 2))}
        return "score", {"version": self.version, "box": random.choice(self.boxes), "confirm": 1}


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    text: str
    redirect: str


class Browser:
    """One guest. Each request goes to any web process, as through a balancer."""

    def __init__(self, urls: list[str], random: Random, seconds: float = REQUEST_SECONDS) -> None:
        self.urls, self.random = urls, random
        self.session = aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            timeout=aiohttp.ClientTimeout(total=seconds),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.session.close()

    async def get(self, path: str) -> Answer:
        return await self._send("GET", path)

    async def page(self, path: str) -> str:
        """As a whole page, and not as htmx would ask for it."""
        url = self.random.choice(self.urls) + path
        async with self.session.get(url, raise_for_status=True) as response:
            return await response.text(errors="replace")

    async def post(self, path: str, fields: dict[str, Any]) -> Answer:
        token = next(
            cookie.value for cookie in self.session.cookie_jar if cookie.key == "csrftoken"
        )
        return await self._send("POST", path, fields, **{"X-CSRFToken": token})

    async def sign_up(self, name: str) -> None:
        fields = {"username": name} | dict.fromkeys(["password1", "password2"], "five dice, a cup")
        answer = await self.post("/accounts/signup/", fields)
        if not any(cookie.key == "sessionid" for cookie in self.session.cookie_jar):
            raise RuntimeError(f"A sign-up failed, with a {answer.status}.")

    async def socket(self, game: str) -> aiohttp.ClientWebSocketResponse:
        url = self.random.choice(self.urls)
        return await self.session.ws_connect(f"{url}/ws{game}", origin=url)

    async def _send(
        self, method: str, path: str, fields: dict[str, Any] | None = None, **headers: str
    ) -> Answer:
        url = self.random.choice(self.urls) + path
        headers |= {"HX-Request": "true"}
        async with self.session.request(method, url, data=fields, headers=headers) as response:
            redirect = response.headers.get("HX-Redirect", "")
            return Answer(response.status, await response.text(), redirect)
