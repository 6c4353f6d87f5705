"""One person's browser."""

from axe_playwright_python.sync_playwright import Axe

from tests.clients import PASSWORD, Player, unique

PHONE, SIDEWAYS, DESKTOP = (360, 640), (844, 390), (1280, 800)
# Chromium's own note that the line went during the service worker's download, which no page can catch.
# A worker that is missing or broken gives other words.
DOWNLOAD_CUT = "An unknown error occurred when fetching the script."


def is_fault(line):
    return line.type == "error" and line.text != DOWNLOAD_CUT


class Visitor:
    def __init__(self, browser, site, language, size, **options):
        self.site, self.language, self.name = site, language, None
        viewport = {"width": size[0], "height": size[1]}
        # Playwright waits for every transition before it clicks, which doubles the time that a match takes.
        options.setdefault("reduced_motion", "reduce")
        self.context = browser.new_context(
            base_url=site.url, locale=language, viewport=viewport, has_touch=size != DESKTOP, **options
        )
        self.context.set_default_timeout(30_000)
        self.errors = []
        self.context.on("console", lambda line: is_fault(line) and self.errors.append(line.text))
        self.context.on("weberror", lambda crash: self.errors.append(str(crash.error)))
        self.page = self.context.new_page()

    def fill_sign_up(self, name):
        """Sign up on the form that is open."""
        self.name = unique(name)
        self.page.fill("[name=username]", self.name)
        self.page.fill("[name=password1]", PASSWORD)
        with self.page.expect_navigation():
            self.page.press("[name=password1]", "Enter")

    def signed_up(self, name):
        """Skip the form. `player` then makes plain requests in the same session."""
        self.name = unique(name)
        self.player = Player(self.site, self.name, self.language)
        cookies = self.player.session.cookies
        self.context.add_cookies([{"name": c.name, "value": c.value, "url": self.site.url} for c in cookies])
        return self

    def violations(self, impacts=("minor", "moderate", "serious", "critical")):
        return [
            (violation["id"], [node["html"][:120] for node in violation["nodes"]])
            for violation in Axe().run(self.page).response["violations"]
            if violation["impact"] in impacts
        ]

    def serious_violations(self):
        return self.violations(("serious", "critical"))
