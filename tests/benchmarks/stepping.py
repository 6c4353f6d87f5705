"""How long a step of a review takes to show in Chromium, on a line with a long round trip."""

import asyncio
from statistics import median

import psutil
from playwright.async_api import async_playwright

from tests.browser.conftest import NO_BROWSER, QUIET, find_chromium
from tests.cluster.daemons import NotInstalledError
from tests.review.long_records import long_record

from .report import Row, detail, spread
from .reviews import Site

# A slow phone's line: 400 ms there and back, and 1.6 Mbit/s.
LINE = {"offline": False, "latency": 400, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
READING_SECONDS, MOST_MS = 1.5, 100
# Each is what is tapped, how many times, and the pause after each in milliseconds.
TAPS = (
    ("#review-next", 80, 60),
    ("[data-moment]", 5, 300),
    ("#costliest a", 3, 300),
    ("#review-next-basra", 5, 300),
    ("#review-next-mistake", 5, 300),
)

# From each tap until the frame with its position has been painted.
_TAP = """async ([selector, times, pause]) => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const waits = [];
  for (let count = 0; count < times; count++) {
    const links = document.querySelectorAll(selector);
    const link = links[count % links.length];
    const [ply, began] = [new URLSearchParams(link.search).get("ply"), performance.now()];
    link.click();
    do await frame();
    while (document.getElementById("position").dataset.ply !== ply);
    waits.push(performance.now() - began);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return waits;
}"""
_FETCHED = """() => performance.getEntriesByType("resource")
  .filter((entry) => entry.name.includes("/steps/")).map((entry) => entry.encodedBodySize)"""


async def slow_line(cleanup, options):
    if not (chromium := find_chromium()):
        raise NotInstalledError(NO_BROWSER)
    site = Site(cleanup, options, None, 3)
    ((duel, person),) = site.matches([("duel", 3)])
    await site.start()
    rounds = options.scaled(100)
    upload = await site.upload(person, long_record(rounds))
    await site.basra.post(person, upload + "analysis/")
    rows, server = [], psutil.Process(site.basra.pid)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        for name, path in ((f"a duel to {site.target}", duel), (f"{rounds} rounds", upload)):
            await site.seconds_for(path, person)
            page = await browser.new_page(viewport={"width": 360, "height": 640}, base_url=site.basra.server.url)
            await page.context.add_cookies(
                [{"name": "sessionid", "value": person.session, "url": site.basra.server.url}]
            )
            devtools = await page.context.new_cdp_session(page)
            await devtools.send("Network.enable")
            await devtools.send("Network.emulateNetworkConditions", LINE)
            await page.goto(path)
            before = sum(server.cpu_times()[:2])
            await asyncio.sleep(READING_SECONDS)
            await page.keyboard.press("Shift")
            by_kind = {taps[0]: await page.evaluate(_TAP, taps) for taps in TAPS}
            waits = [wait for each in by_kind.values() for wait in each]
            sizes, spent = await page.evaluate(_FETCHED), sum(server.cpu_times()[:2]) - before
            slowest = max(waits)
            rows += [
                Row(f"The slowest of {len(waits)} steps, {name}", f"{slowest:.0f} ms", "≤ 100 ms", slowest <= MOST_MS),
                detail("the median", f"{median(waits):.0f} ms"),
                *(detail(kind, spread(each, "ms")) for kind, each in by_kind.items()),
                detail("fetched ahead", f"{len(sizes)} requests, {sum(sizes) / 1000:.0f} KB"),
                detail("the server's CPU after the page had loaded", f"{spent:.2f} s"),
            ]
            await page.close()
        await browser.close()
    return rows
