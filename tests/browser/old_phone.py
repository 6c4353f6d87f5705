"""Makes Chromium lack what iOS 15.0 or Android WebView 90 lacks."""

import re

# A browser drops a declaration, or a whole rule, with anything in it that it does not know.
NEWER_CSS = re.compile(
    r"(?<=\d)(?:cq(?:w|h|i|b|min|max)|[sdl]v[wh])\b"
    r"|:has(?=\()|::backdrop|@container|@layer|color-mix"
    r"|(?<![\w-])(?:container(?:-type)?|translate|rotate|scale)(?=:)"
    r"|(?<=[:\s])(?:clip|subgrid)(?=[;}])"
)
NEWER_SCRIPT = re.compile(
    r"\.at\(|\.findLast|\.toSorted|\.inert\b|\.aria[A-Z]|\.showModal|hasOwn\(|reportError|structuredClone|checkVisibility"
)

# It would answer for the stylesheets, past a route that rewrites them.
NO_WORKER = "delete Navigator.prototype.serviceWorker;"
_DELETE_APIS = """
delete window.reportError;
delete window.structuredClone;
delete window.HTMLDialogElement.prototype.showModal;
delete window.HTMLDialogElement.prototype.close;
delete Array.prototype.at;
delete Array.prototype.findLast;
delete String.prototype.at;
delete Object.hasOwn;
delete HTMLElement.prototype.inert;
delete Element.prototype.ariaHidden;
delete Navigator.prototype.wakeLock;
delete Navigator.prototype.userActivation;
"""


def make_old(visitor):
    def rewrite(route):
        response = route.fetch()
        css = NEWER_CSS.sub(lambda found: found[0] + "-unknown", response.text())
        route.fulfill(content_type="text/css", body=css.replace(":focus-visible", ":unknown"))

    visitor.context.route("**/*.css", rewrite)
    visitor.context.add_init_script(_DELETE_APIS + NO_WORKER)
    return visitor
