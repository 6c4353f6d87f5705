"""The review on other people's phones: an old browser, and large text."""

import re

from tests.browser.old_phone import NO_WORKER

# What iOS 15.0 or Android WebView 90 lacks.
NEW_CSS = re.compile(
    r"(?<=\d)(?:cq\w+|[sdl]v[hwib])\b|container(?:-type)?:|@container|@property|@layer|:has\(|color-mix\(|contain:"
    r"|(?<![\w-])(?:translate|scale|rotate):|(?<=overflow)(?:-[xy])?: ?clip|(?<=float): ?inline|anywhere|subgrid"
)
NEW_SCRIPT = (
    *(f"Array.prototype.{name}" for name in ("at", "findLast", "findLastIndex", "toSorted", "toReversed", "with")),
    *("String.prototype.at", "Object.hasOwn", "Object.groupBy", "Promise.withResolvers", "AbortSignal.timeout"),
    *("window.reportError", "window.structuredClone", "Crypto.prototype.randomUUID"),
)


def make_old(context, text_size=100):
    """Spoil each new piece of CSS, so that the browser drops it as an old one would, and delete the new functions."""

    def rewrite(route):
        css = NEW_CSS.sub(lambda found: "unknown" + found[0], route.fetch().text())
        route.fulfill(content_type="text/css", body=f"{css}\nhtml {{ font-size: {text_size}% }}")

    context.route("**/*.css", rewrite)
    context.add_init_script(NO_WORKER)
    context.add_init_script(";".join(f"delete {name}" for name in NEW_SCRIPT))


def layout_faults(page):
    """Cards too small to read, hands and floors that overlap, and whatever sticks out of the review."""
    return page.evaluate("""() => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const box = (element) => element.getBoundingClientRect();
      const name = (element) => element.parentElement.outerHTML.slice(0, 100);
      const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
      const edge = box(document.getElementById("review"));
      const part = (element) => element.closest(".plate, .open-hand, .open-floor");
      const pieces = all(".plate, .open-hand .face, .open-floor .face");
      return [
        ...all(".open-hand .face, .open-floor .face").filter((card) => box(card).width < 17).map(() => "small card"),
        ...pieces.filter((a) => pieces.some((b) => part(a) !== part(b) && meet(box(a), box(b))))
          .map((piece) => `overlap in ${name(part(piece))}`),
        ...all("#review *:not(svg *, .visually-hidden, .visually-hidden *, details:not([open]) > div *, .strip *)")
          .filter((each) => box(each).width && (box(each).left < edge.left - 1 || box(each).right > edge.right + 1))
          .map((each) => `sticks out: ${name(each)}`),
      ];
    }""")
