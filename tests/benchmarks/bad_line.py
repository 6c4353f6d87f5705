"""What a player on a bad line feels: a tap, the bytes of a move, and the way from an invitation to the first card.

Each goes through tests/slow_line.py, on which a new connection costs a round trip and there is no TLS. A move's bytes
include padding. Sockets count as requests.
"""

import asyncio
import time
from contextlib import asynccontextmanager
from statistics import mean, median

from playwright.async_api import async_playwright

from tests.browser.conftest import NO_BROWSER, QUIET, find_chromium
from tests.cluster.daemons import NotInstalledError
from tests.slow_line import SlowLine

from .basra import Basra
from .cpu import checked_out
from .load import Duel, require_intact
from .report import Row, detail, say, spread

RUNS = 3
TAPS = 8
TAP_ROUND_TRIP = 0.6
PHONE_LINE = {"round_trip": 0.4, "bits_a_second": 400_000}
CPU_SLOWDOWN = 4
QUIET_SECONDS = 2

_IS_SEEN = "(element) => element?.checkVisibility({ opacityProperty: true, visibilityProperty: true })"
_PAINTED = "() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
# From the finger's lifting until a frame has been painted in which the hand does not show the card.
_WATCH_TAP = f"""(card) => {{
  let tapped;
  addEventListener("pointerup", (event) => (tapped = event.timeStamp), true);
  window.cardLeft = (async () => {{
    do await ({_PAINTED})();
    while (({_IS_SEEN})(document.querySelector(`[data-zone="hand"] [data-card="${{card}}"]`)));
    return performance.now() - tapped;
  }})();
}}"""
# On every page: takes the seat as soon as its button has been painted, and says when a card of the hand has been.
_TAKE_SEAT = f"""(async () => {{
  const seen = (selector) => [...document.querySelectorAll(selector)].find({_IS_SEEN});
  let button;
  while (!seen('[data-zone="hand"] [data-card]')) {{
    await ({_PAINTED})();
    if (!button && (button = seen('.invited [data-action="play-as-guest"], #join'))) button.click();
  }}
  await ({_PAINTED})();
  sawCard(Date.now());
}})()"""


def servers(cleanup, options, people):
    """This code's, and then the yardstick's. Only one runs at a time."""
    codes = [("This code", {})]
    if not options.alone:
        codes.append((options.revision, {"code": checked_out(cleanup, options.revision)}))
    for name, code in codes:
        basra = Basra(cleanup, people, name, **code).start()
        yield basra
        basra.stop()


def rows(measure, figures, unit, most, options):
    ours, *earlier = figures
    verdict = Row(measure, spread(ours, unit), f"≤ {most} {unit}", median(ours) <= most)
    return [verdict, *(detail(f"on {options.revision}", spread(theirs, unit)) for theirs in earlier)]


@asynccontextmanager
async def chromium():
    if not (program := find_chromium()):
        raise NotInstalledError(NO_BROWSER)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        await browser.close()


def new_phone(browser, line):
    return browser.new_context(base_url=line.url, locale="ar", viewport={"width": 360, "height": 640}, has_touch=True)


async def timed_tap(page):
    """Plays a card as a player does, with a second tap on its capture if the first only chose it."""
    await page.wait_for_selector('#table[data-your-turn="true"]')
    await page.wait_for_function(
        "() => document.getAnimations().every((one) => one.effect.getTiming().duration > 2000)"
    )
    move = await page.locator("[data-move]").first.get_attribute("data-move")
    card, option = move.split()[0], page.locator(f'[data-move="{move}"]')
    await page.evaluate(_WATCH_TAP, card)
    await page.tap(f'[data-zone="hand"] [data-card="{card}"]')
    if await option.is_visible():
        await option.tap()
    return await page.evaluate("cardLeft")


async def taps_at(basra, browser, count):
    player, opponent = basra.someone(), basra.someone()
    path = await basra.make_table(player)
    await basra.post(opponent, path + "join/")
    seat, waits = await basra.sit(opponent, path, seed=True), []
    with SlowLine(basra.port, TAP_ROUND_TRIP) as line:
        phone = await new_phone(browser, line)
        await phone.add_cookies([{"name": "sessionid", "value": player.session, "url": line.url}])
        page = await phone.new_page()
        await page.goto(path)
        await seat.dealt()
        while len(waits) < count:
            ply = seat.ply
            if seat.moves:
                await seat.send_a_move()
            else:
                await page.wait_for_selector(f'#table[data-ply="{ply}"]')
                waits.append(await timed_tap(page))
            await seat.until(lambda ply=ply: seat.ply > ply)
        await phone.close()
    await seat.close()
    return waits


async def tap(cleanup, options):
    async with chromium() as browser:
        waits = [await taps_at(basra, browser, options.runs or TAPS) for basra in servers(cleanup, options, 2)]
    return rows("From a tap until the card has left the hand, with a round trip of 600 ms", waits, "ms", 100, options)


async def bytes_of_a_match(basra):
    """Both ways, for each of its two players, with the handshake. Gives them with the number of moves."""
    people = basra.someone(), basra.someone()
    path = await basra.make_table(people[0], target=101)
    await basra.post(people[1], path + "join/")
    with SlowLine(basra.port) as line:
        duel = Duel([await basra.sit(person, path, seed=True, port=line.port) for person in people])
        for seat in duel.seats:
            await seat.dealt()
        while not duel.over:
            await duel.move()
        require_intact([duel])
        await duel.close()
        return (line.up.bytes + line.down.bytes) / len(people), duel.sent


async def move_bytes(cleanup, options):
    runs = options.runs or RUNS
    played = [[await bytes_of_a_match(basra) for _ in range(runs)] for basra in servers(cleanup, options, 2 * runs)]
    figures = [[size / moves for size, moves in matches] for matches in played]
    whole = ", against ".join(f"{mean(size for size, _ in matches) / 1000:,.0f} KB" for matches in played)
    return [*rows("What a move costs each player", figures, "bytes", 600, options), detail("a duel to 101", whole)]


async def follow_invitation(basra, phone, line):
    """Gives the seconds until the first card, and the requests made by then. The match is then ended."""
    host = basra.someone()
    path = await basra.make_table(host)
    seat, page = await basra.sit(host, path, seed=True), await phone.new_page()
    seen = asyncio.get_running_loop().create_future()
    await page.expose_function("sawCard", lambda at: seen.done() or seen.set_result((at / 1000, list(line.requests))))
    await page.add_init_script(_TAKE_SEAT)
    await (await phone.new_cdp_session(page)).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    line.requests.clear()
    began, before = time.time(), line.down.bytes
    await page.goto(path, wait_until="commit")
    ended, requests = await asyncio.wait_for(seen, 60)
    say(f"{basra.name}: {ended - began:.1f} s, {(line.down.bytes - before) / 1000:.0f} KB, {len(requests)} requests")
    if len(requests) <= 20:
        say("  " + " ".join(request.rstrip("/").rpartition("/")[2] for request in requests))
    # Whatever the page fetches for later arrives during a match.
    while before != (before := line.down.bytes):
        await asyncio.sleep(QUIET_SECONDS)
    await basra.post(host, path + "resign/")
    await seat.close()
    await page.close()
    return ended - began, len(requests)


async def two_visits(basra, browser):
    with SlowLine(basra.port, **PHONE_LINE) as line:
        phone = await new_phone(browser, line)
        first = await follow_invitation(basra, phone, line)
        # Another day, no connection is still open.
        line.cut()
        line.restore()
        second = await follow_invitation(basra, phone, line)
        await phone.close()
    return *first, *second


async def first_card(cleanup, options):
    runs = options.runs or RUNS
    async with chromium() as browser:
        visits = [
            list(zip(*[await two_visits(basra, browser) for _ in range(runs)], strict=True))
            for basra in servers(cleanup, options, 2 * runs)
        ]
    seconds, requests, seconds_again, requests_again = zip(*visits, strict=True)
    return [
        *rows("From an invitation to the first card, on a slow phone", seconds, "s", 6, options),
        *rows("  with", requests, "requests", 12, options),
        *rows("The same for someone who has been here before", seconds_again, "s", 3.5, options),
        *rows("  with", requests_again, "requests", 12, options),
    ]
