"""Times the pictures of results and moments on a real server: `python -m tests.benchmarks.pictures`."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import requests

from tests.server import Server

MATCHES = """
people = [person(name) for name in ("منى", "Karim", "عبد الرحمن Al-Masri", "Hala")]
print(finished(people[0], bots="fathy", target=101).code, finished(*people, teams=True, target=101).code)
"""


def timed(address):
    start = time.perf_counter()
    answer = requests.get(address, timeout=30)
    answer.raise_for_status()
    return (time.perf_counter() - start) * 1000, len(answer.content)


def report(what, answers):
    times, largest = [took for took, _ in answers], max(size for _, size in answers)
    print(
        f"{what}: median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f} ms, {largest // 1000} KB at most"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), DATABASE_URL="", BASRA_RATE_LIMITS="off")
        server.command("migrate")
        codes = server.run(MATCHES).split()
        with server, ThreadPoolExecutor(1) as crawler:

            def pictures(plies):
                picture = f"{server.url}/m/{{}}/picture.png?shared={{}}&ply={{}}"
                return [
                    timed(picture.format(code, one, ply)) for ply in plies for code in codes for one in ("ar", "en")
                ]

            # The workers are still starting.
            pictures(range(60, 75))
            report("New pictures", pictures(range(15)))
            report("Cached", pictures(range(15)))
            drawing, meanwhile = crawler.submit(pictures, range(15, 30)), []
            while not drawing.done():
                meanwhile.append(timed(f"{server.url}/healthz"))
                time.sleep(0.01)
            report("A health check while pictures are drawn", meanwhile)


if __name__ == "__main__":
    main()
