"""The cast: accounts, the browsers that use them, and the pages that those are shown."""

from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlsplit

from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from tests.simulation.cast import require
from tests.simulation.server import Socket

HOST = "127.0.0.1"
MOST_TABS = 3


@dataclass(eq=False)
class Account:
    name: str
    password: str = "seven-of-diamonds"
    is_guest: bool = False
    is_operator: bool = False
    is_deleted: bool = False
    # None, or the end of its ban.
    banned_until: object = None
    former_names: list = field(default_factory=list)

    def __str__(self):
        return self.name

    @property
    def profile(self):
        return f"/u/{self.name}/"


class Page:
    """A response, or with no status a frame."""

    def __init__(self, address, text, status=None, location="", htmx_location=""):
        self.address, self.text, self.status, self.location = address, text, status, location
        self.htmx_location = htmx_location

    @cached_property
    def dom(self):
        return LexborHTMLParser(self.text)

    def all(self, selector):
        return self.dom.css(selector)

    def one(self, selector):
        return self.dom.css_first(selector)

    def values(self, attribute, within=""):
        return [node.attributes[attribute] for node in self.all(f"{within}[{attribute}]")]

    @property
    def worked(self):
        """Whether a POST was carried out, and not refused or led to sign-in."""
        led_away = urlsplit(self.location).path in ("/accounts/login/", "/accounts/signup/", "/admin/login/")
        return self.status in (204, 302) and not led_away


@dataclass(eq=False)
class Tab:
    address: str
    socket: Socket
    # The latest table that it was sent.
    table: object = None


class Person:
    """One browser. Its `account` is None while nobody is signed in."""

    def __init__(self, world, language):
        self.world, self.account, self.tabs = world, None, []
        self.client = Client(raise_request_exception=False, headers={"Host": HOST, "Accept-Language": language})
        self.language = language

    def __str__(self):
        return self.account.name if self.account else "a visitor"

    def _page(self, address, response):
        body = b"".join(response.streaming_content) if response.streaming else response.content
        locations = response.get("Location", ""), response.get("HX-Redirect", "")
        page = Page(address, body.decode(errors="replace"), response.status_code, *locations)
        self.world.server.settle()
        errors = "\n".join(self.world.server.errors)
        require(page.status < 500, 9, f"{address} gives {self} status {page.status}\n{errors}")
        self.world.tell("answered", self, page)
        return page

    def get(self, address, **headers):
        """Follows redirects."""
        page = self._page(address, self.client.get(address, headers=headers))
        if page.location:
            return self.get(page.location)
        self.world.tell("shown", self, page)
        return page

    def post(self, address, **fields):
        response = self.client.post(address, fields)
        sent = " ".join(f"{name}={str(value)[:30]}" for name, value in fields.items() if name not in _NOT_LOGGED)
        self.world.note(f"{self} posts {address} {sent} -> {response.status_code} {response.get('Location', '')}")
        # A browser would have shown its message at once, on the page that the answer leads to.
        self.client.cookies.pop("messages", None)
        if response.status_code not in (404, 405):
            self.world.posted.add(response.resolver_match.route)
        return self._page(address, response)

    def submit(self, page, form, **changes):
        """Sends a form with what the page drew in it. A change to None unticks a box."""
        fields = {}
        for node in form.css("input[name], textarea[name], select[name]"):
            kind, name = node.attributes.get("type"), node.attributes["name"]
            if node.tag == "select":
                fields[name] = [option.attributes["value"] or "" for option in node.css("option[selected]")]
            elif node.tag == "textarea":
                fields[name] = node.text().removeprefix("\n")
            elif kind in ("checkbox", "radio"):
                if "checked" in node.attributes:
                    fields[name] = [*fields.get(name, []), node.attributes.get("value") or "on"]
            elif kind not in ("submit", "file"):
                fields[name] = node.attributes.get("value") or ""
        fields = {name: value for name, value in (fields | changes).items() if value is not None}
        return self.post(form.attributes.get("action") or page.address, **fields)

    def open(self, address):
        """Loads a page in a new tab, and opens its socket as its script would."""
        if tab := self.tab_at(address):
            self.close(tab)
        page = self.get(address)
        if page.status != 200 or not (paths := page.values("ws-connect")):
            return page
        if len(self.tabs) == MOST_TABS:
            self.close(self.tabs[0])
        self.world.note(f"{self} opens {page.address}")
        self.tabs.append(Tab(page.address, self.connect(urlsplit(paths[0]).path)))
        self.world.catch_up()
        return page

    def connect(self, path):
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.client.cookies.items())
        headers = {"host": HOST, "cookie": cookies, "accept-language": self.language}
        return Socket(self.world.server, path, [(name.encode(), value.encode()) for name, value in headers.items()])

    def tab_at(self, address):
        return next((tab for tab in self.tabs if tab.address == address), None)

    def close(self, *tabs):
        for tab in tabs:
            self.world.note(f"{self} closes {tab.address}")
            tab.socket.close()
            self.tabs.remove(tab)
        self.world.server.settle()

    def become(self, account):
        self.close(*self.tabs)
        self.account = account

    def read_frames(self):
        """Gives whether there were any."""
        frames = [(tab, text) for tab in self.tabs for text in tab.socket.frames]
        for tab in self.tabs:
            tab.socket.frames.clear()
        for tab, text in frames:
            if "data-heartbeat" not in text:
                self.world.tell("shown", self, Page(tab.address, text))
        self.tabs = [tab for tab in self.tabs if tab.socket.is_open]
        return bool(frames)


_NOT_LOGGED = ("csrfmiddlewaretoken", "once", "password", "password1", "password2", "oldpassword")
